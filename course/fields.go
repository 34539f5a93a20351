package course

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Fields holds the user's own names and values. The values are JSON, so that
// whatever a file holds is saved again without loss.
type Fields map[string]json.RawMessage

// Set stores any value that encoding/json can write.
func (f *Fields) Set(name string, value any) error {
	text, err := marshal(value)
	if err != nil {
		return fmt.Errorf("field %q: %w", name, err)
	}
	if *f == nil {
		*f = Fields{}
	}
	(*f)[name] = text
	return nil
}

// Get reads a field into the variable that value points to. It is an error if
// the field is absent or of another type.
func (f Fields) Get(name string, value any) error {
	text, ok := f[name]
	if !ok {
		return fmt.Errorf("there is no field %q", name)
	}
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("field %q: %w", name, err)
	}
	return nil
}

func (f Fields) names() []string {
	if len(f) == 0 {
		return []string{}
	}
	return slices.Sorted(maps.Keys(f))
}

func (f Fields) validate() error {
	for _, name := range f.names() {
		if err := checkLimits(f[name]); err != nil {
			return fmt.Errorf("field %q: %w", name, err)
		}
		if !json.Valid(f[name]) {
			return fmt.Errorf("field %q is not JSON; store it with Fields.Set", name)
		}
	}
	return nil
}

func (f Fields) clone() Fields {
	twin := maps.Clone(f)
	for name, text := range twin {
		twin[name] = bytes.Clone(text)
	}
	return twin
}

// marshal is json.Marshal without the escapes meant for HTML.
func marshal(value any) (json.RawMessage, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
