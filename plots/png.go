package plots

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
	"gonum.org/v1/plot/vg"
)

// writePNG encodes an opaque picture. Unlike image/png it records the
// resolution, and spends no time on choosing a filter for each row, which takes
// longer than drawing: the difference from the row above suits a plot.
func writePNG(w io.Writer, picture *image.RGBA, dot vg.Length) error {
	const (
		truecolour = 2
		filterUp   = 2
		perMetre   = 1
		stretch    = 32 // pixels compared at once; most equal those above
	)
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	var data bytes.Buffer
	deflate := zlib.NewWriter(&data)
	row, above := make([]byte, 1+3*width), make([]byte, 4*width)
	row[0] = filterUp
	for y := range height {
		line := picture.Pix[y*picture.Stride:][:4*width]
		clear(row[1:])
		for first := 0; first < width; first += stretch {
			end := min(first+stretch, width)
			if bytes.Equal(line[4*first:4*end], above[4*first:4*end]) {
				continue
			}
			for x := first; x < end; x++ {
				out, now, before := row[1+3*x:][:3], line[4*x:][:3], above[4*x:][:3]
				out[0], out[1], out[2] = now[0]-before[0], now[1]-before[1], now[2]-before[2]
			}
		}
		if _, err := deflate.Write(row); err != nil {
			return err
		}
		above = line
	}
	if err := deflate.Close(); err != nil {
		return err
	}

	pair := func(a, b int) []byte {
		return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(a)), uint32(b))
	}
	density := pixels(100*vg.Centimeter, dot)
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(pair(width, height), 8, truecolour, 0, 0, 0))
	file = appendChunk(file, "pHYs", append(pair(density, density), perMetre))
	file = appendChunk(file, "IDAT", data.Bytes())
	_, err := w.Write(appendChunk(file, "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
