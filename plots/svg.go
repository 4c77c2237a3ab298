package plots

import (
	"bytes"
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

func writeSVG(w io.Writer, s *scene, page vg.Rectangle) error {
	c := vgsvg.New(page.Size().X, page.Size().Y)
	c.SetColor(white)
	c.Fill(vg.Rectangle{Max: page.Size()}.Path())
	s.replay(c, page.Min)
	var file bytes.Buffer
	if _, err := c.WriteTo(&file); err != nil {
		return err
	}
	// gonum calls its PNG pictures JPEG, and strict viewers then leave them out.
	_, err := w.Write(bytes.ReplaceAll(file.Bytes(), []byte("data:image/jpg;"), []byte("data:image/png;")))
	return err
}
