package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/internal/write"
)

// InfoOptions say how [Info] reads a file, and where it writes.
type InfoOptions struct {
	Output string
	JSON   bool
	// Columns is as the scene key of that name.
	Columns map[string]string
}

const jsonFormat write.Format = ".json"

// Info writes what is in a data file, as CSV or JSON.
func Info(ctx context.Context, c *Console, file string, o InfoOptions) error {
	formats := []write.Format{write.CSV, jsonFormat}
	if o.JSON {
		formats = formats[1:]
	}
	format, err := formatOf(o.Output, formats...)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(file), ".toml") {
		return fmt.Errorf("%s is a scene, and info reads data files; for a scene, use throng graph or throng routes", file)
	}
	out, err := c.create(ctx, o.Output, []string{file})
	if err != nil {
		return err
	}
	defer out.discard()
	bar := c.Progress("loading", 0)
	summary, err := read.Describe(ctx, file, read.Options{
		Columns:  o.Columns,
		Limit:    read.MostParticles,
		Progress: func(done, total int64) { bar.show("reading "+filepath.Base(file), done, total) },
	})
	if bar.Close(); err != nil {
		return withColumnsFlag(err)
	}
	for _, warning := range summary.Warnings {
		c.Sayf("warning: %s", warning)
	}
	encode := infoCSV
	if format == jsonFormat {
		encode = infoJSON
	}
	if err := encode(out, summary); err != nil {
		return err
	}
	return out.commit()
}

// columnsKey matches the scene key as the reader's mends write it.
var columnsKey = regexp.MustCompile(`columns = \{ (.*) \}`)

// withColumnsFlag makes a mend name the flag, since info has no scene to put the key in.
func withColumnsFlag(err error) error {
	if fault, ok := errors.AsType[*read.Error](err); ok {
		fault.Mend = columnsKey.ReplaceAllStringFunc(fault.Mend, strings.NewReplacer(
			"columns = { ", "--columns ", " = ", "=", `", `, `",`, `" }`, `"`).Replace)
	}
	return err
}

func infoCSV(w io.Writer, s read.Summary) error {
	t := write.NewTable(w, "points", "edges", "channels", "min", "max", "format", "text_channels", "edge_channels")
	t.Int(int64(s.Points))
	t.Int(int64(s.Edges))
	t.Text(strings.Join(s.Channels, " "))
	t.Text(corner(s.Min))
	t.Text(corner(s.Max))
	t.Text(string(s.Format))
	t.Text(strings.Join(s.Text, " "))
	t.Text(strings.Join(s.EdgeChannels, " "))
	_ = t.EndRow() // Flush returns its error
	return t.Flush()
}

func infoJSON(w io.Writer, s read.Summary) error {
	return json.NewEncoder(w).Encode(struct {
		Points       int           `json:"points"`
		Edges        int           `json:"edges"`
		Channels     []string      `json:"channels"`
		Min          []json.Number `json:"min"`
		Max          []json.Number `json:"max"`
		Format       read.Format   `json:"format"`
		Text         []string      `json:"text_channels"`
		EdgeChannels []string      `json:"edge_channels"`
	}{s.Points, s.Edges, s.Channels, digits(s.Min), digits(s.Max), s.Format, s.Text, append([]string{}, s.EdgeChannels...)})
}

func digits(v throng.Vec) (xyz []json.Number) {
	for _, coordinate := range []float64{v.X, v.Y, v.Z} {
		xyz = append(xyz, json.Number(text.AppendFloat(nil, coordinate)))
	}
	return xyz
}

// corner is in brackets, since a spreadsheet takes "-1 -2 0" for a formula.
func corner(v throng.Vec) string { return fmt.Sprint(digits(v)) }
