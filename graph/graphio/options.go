package graphio

import "github.com/ergmsim/ergmsim/budget"

// Options settles what a file leaves open. With the zero value, a reader works
// it out, or returns an error that names the flag given beside the field.
type Options struct {
	Format     Format // --input-format
	Threads    budget.Threads
	Attribute  string   // the node attribute to keep for Network.Communities
	Attributes []string // further ones, for Network.CommunitiesBy
	Header     string   // --header: "yes" or "no"
	Separator  string   // --separator: "comma", "semicolon", "tab", "space" or one character
	Columns    string   // --columns: names or numbers from 1, as in "from,to" or "2,3"
	Encoding   string   // --encoding: a name such as "windows-1252"; UTF-8 by default
	Comments   string   // --comments: the characters that start a comment line, or "none"
	Labels     string   // --labels: "text" keeps 7, 07 and 7.0 apart, "numbers" makes them one node
}

// CommunityOptions is Options for a file of communities.
type CommunityOptions struct {
	Layout    string // --layout: "pairs" or "lines"
	Header    string // --communities-header: "yes" or "no"
	Separator string // --communities-separator
	Columns   string // --communities-columns: the node's, then the community's
	Encoding  string // --encoding
}
