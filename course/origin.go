package course

import "encoding/json"

// An object is a JSON object whose values are still text.
type object map[string]json.RawMessage

// An origin remembers the JSON object that something was loaded from. Saving
// starts from that and rewrites only the keys whose meaning has changed, so
// unknown keys, spellings and digits all survive. It is never changed after
// loading, so copies share it.
type origin struct {
	id     int64  // of a segment or start position
	loaded object // as in the file
	meant  object // as it would have been written straight after loading
}
