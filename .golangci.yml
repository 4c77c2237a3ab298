version: "2"
linters:
  enable:
    - copyloopvar
    - errname
    - nilerr
    - nolintlint
    - predeclared
    - unconvert
    - unparam
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
