package read

import (
	"context"

	"github.com/throng-sim/throng/spatial"
)

// A Summary says what is in a file.
type Summary struct {
	Format Format
	// Points counts the file's own rows, before any welding.
	Points int
	// Edges counts each pair of points once, whichever way it is joined.
	Edges int
	// Channels and Text name the columns of numbers and of text: the points',
	// or in an edge table the edges'. Neither is nil.
	Channels, Text []string
	// EdgeChannels names the values on a mesh's edges.
	EdgeChannels []string
	// Min and Max bound the points. They are zero if there are none.
	Min, Max spatial.Vec
	Warnings []string
}

// Describe reads a file of points or of edges, and sums it up.
func Describe(ctx context.Context, path string, options Options) (Summary, error) {
	options.Wanted, options.SkipMissing = []string{}, true
	d, err := load(ctx, path, options, points|edges)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Format: d.Format, Points: len(d.Points), Channels: []string{}, Text: []string{}, EdgeChannels: d.EdgeColumns.Names()}
	if s.Warnings = d.Warnings; d.Streets != nil {
		s.EdgeChannels = append(s.EdgeChannels, d.Streets.Unread...)
	}
	columns := d.Columns
	if d.table != nil {
		columns = d.table.Columns
		pairs := map[[2]int64]bool{}
		for i, from := range d.table.From {
			if to := d.table.To[i]; to != from {
				pairs[[2]int64{min(from, to), max(from, to)}] = true
			}
		}
		s.Edges = len(pairs)
	} else {
		first, _ := firstOfEachPair(d.Edges, len(d.Points))
		s.Edges = len(keep(d.Edges, first))
	}
	for _, c := range columns {
		if c.Text != nil {
			s.Text = append(s.Text, c.Name)
		} else {
			s.Channels = append(s.Channels, c.Name)
		}
	}
	for i, p := range d.Points {
		if i == 0 {
			s.Min, s.Max = p, p
		}
		s.Min = spatial.Vec{X: min(s.Min.X, p.X), Y: min(s.Min.Y, p.Y), Z: min(s.Min.Z, p.Z)}
		s.Max = spatial.Vec{X: max(s.Max.X, p.X), Y: max(s.Max.Y, p.Y), Z: max(s.Max.Z, p.Z)}
	}
	return s, nil
}
