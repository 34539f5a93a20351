package render

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/sketch"
)

const (
	transparent  = paletteSize
	shortestWait = 2 // hundredths of a second; browsers stretch anything shorter
)

// A gifWriter writes a looping GIF89a a picture at a time, where image/gif would
// hold them all in memory. Pixels that stay the same are left transparent.
type gifWriter struct {
	out     io.Writer
	keys    []sketch.Color
	palette *palette
	shown   []uint8 // each pixel's index so far
	changes []uint8
	owed    float64 // hundredths of a second that rounding has dropped
}

func newGIFWriter(out io.Writer, keys []sketch.Color) *gifWriter {
	return &gifWriter{out: out, keys: keys}
}

// add writes a picture, to be shown for some seconds. All must have one size.
func (g *gifWriter) add(picture *image.RGBA, seconds float64) error {
	var block []byte
	if g.palette == nil {
		block = g.begin(picture)
	}
	for i, old := range g.shown {
		index := g.palette.index(sketch.Color(picture.Pix[4*i:]))
		if g.shown[i], g.changes[i] = index, index; index == old {
			g.changes[i] = transparent
		}
	}
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, 8)
	if _, err := packer.Write(g.changes); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}

	const keepUnderAndSeeThrough = 0b101
	block = append(block, '!', 0xf9, 4, keepUnderAndSeeThrough)
	block = append(binary.LittleEndian.AppendUint16(block, g.wait(seconds)), transparent, 0)
	block = appendSize(append(block, ',', 0, 0, 0, 0), picture)
	block = append(block, 0, 8) // no palette of its own; eight bits an index
	for piece := range slices.Chunk(packed.Bytes(), 255) {
		block = append(append(block, byte(len(piece))), piece...)
	}
	_, err := g.out.Write(append(block, 0))
	return err
}

// end writes the last picture.
func (g *gifWriter) end(picture *image.RGBA, seconds float64) error {
	if err := g.add(picture, seconds); err != nil {
		return err
	}
	_, err := io.WriteString(g.out, ";")
	return err
}

// begin chooses the palette, and returns the file's header.
func (g *gifWriter) begin(first *image.RGBA) []byte {
	g.palette = newPalette(first, g.keys)
	g.shown = bytes.Repeat([]byte{transparent}, len(first.Pix)/4)
	g.changes = make([]uint8, len(g.shown))

	const paletteOf256 = 0xf7
	header := append(appendSize([]byte("GIF89a"), first), paletteOf256, 0, 0)
	for _, color := range g.palette.colors {
		header = append(header, color[:]...)
	}
	const loopForEver = "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	return append(append(header, sketch.Background[:]...), loopForEver...)
}

func (g *gifWriter) wait(seconds float64) uint16 {
	exact := 100*seconds + g.owed
	g.owed = exact - math.Round(exact)
	return uint16(max(math.Round(exact), shortestWait))
}

func appendSize(dst []byte, picture *image.RGBA) []byte {
	dst = binary.LittleEndian.AppendUint16(dst, uint16(picture.Rect.Dx()))
	return binary.LittleEndian.AppendUint16(dst, uint16(picture.Rect.Dy()))
}
