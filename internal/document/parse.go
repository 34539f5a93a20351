package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/throng-sim/throng/internal/text"
)

// Parse parses the contents of a file, whose name is for messages. It accepts some
// files that are not valid TOML but have only one meaning, such as one that adds to
// an inline table. [Document.Invalid] tells of those.
func Parse(file string, data []byte, schema Schema) (*Document, error) {
	d := &Document{file: file, source: text.Decode(data), schema: schema, root: newNode(table, 0)}
	return d, (&builder{doc: d}).build(d.source, &d.root)
}

// Of returns a document of one table with one key. It has no file, so messages
// give the name without a line.
func Of(name, tableName, key, value string, schema Schema) *Document {
	d, _ := Parse(name, nil, schema) // an empty file is valid
	inner := d.root.add(tableName, newNode(table, 0))
	inner.add(key, node{kind: str, body: &body{text: value}})
	return d
}

// Invalid returns go-toml's first objection to the file, or nil. Call it after
// [Document.CheckKeys], since its time grows with the square of a table's keys.
func (d *Document) Invalid() error {
	fault, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(d.source, &map[string]any{}))
	if !ok {
		return nil
	}
	line, _ := fault.Position()
	return fmt.Errorf("%s, line %d: this is not valid TOML (%s)", d.file, line, printable(strings.TrimPrefix(fault.Error(), "toml: "), 200))
}
