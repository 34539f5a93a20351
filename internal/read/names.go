package read

import (
	"regexp"
	"slices"
	"strings"
)

// A role is what a column means.
type role int

const (
	roleX role = iota
	roleY
	roleZ
	roleID
	roleFrom
	roleTo
	roleChannel
)

var roleNames = []string{"x", "y", "z", "id", "from", "to"}

const (
	unitWords     = `m|mm|cm|km|ft|in|px|meters?|metres?|feet`
	positionWords = `p|pos|position|points?|co|coords?|coordinates?|loc|location|vertex`
)

var (
	bracketedUnit = regexp.MustCompile(`_*[(\[][^\d()\[\]]{2,}[)\]]$|_*[(\[]m[)\]]$`)
	unitCell      = regexp.MustCompile(`^(?i)[(\[]?(-+|` + unitWords + `)[)\]]?$`)
	axisName      = regexp.MustCompile(`^(?:(?:` + positionWords + `)[._:\[(]?)?([xyz])[\])]?` +
		`(?:[._/]?(?:coords?|coordinates?|pos|position))?(?:[._/](?:` + unitWords + `))?$`)
	axisIndex = regexp.MustCompile(`^(?:` + positionWords + `)[._:\[(]([012])[\])]?$`)
	spacing   = strings.NewReplacer(" ", "_", "-", "_", "\u00a0", "_")

	idNames = []string{"id", "node_id", "nodeid"}
	// endNames is in order of preference: "source" may also be where the data is from.
	endNames = [][2]string{
		{"from", "to"}, {"from_node_id", "to_node_id"}, {"from_id", "to_id"}, {"from_node", "to_node"},
		{"source", "target"}, {"u", "v"}, {"vertex1", "vertex2"}, {"init_node", "term_node"},
	}
	// degreeNames stand for x and y in a table that has no other names for them.
	degreeNames = [...][]string{roleX: {"lon", "lng", "long", "longitude"}, roleY: {"lat", "latitude"}}
)

func fold(name string) string { return spacing.Replace(strings.ToLower(strings.TrimSpace(name))) }

// findName returns the index of the same name, else of a like one, else -1.
func findName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	name = fold(name)
	return slices.IndexFunc(names, func(other string) bool { return fold(other) == name })
}

// axisOf returns the axis that a folded name stands for, or roleChannel.
func axisOf(name string) role {
	const longest = 48
	if len(name) > longest || !strings.ContainsAny(name, "xyz012") {
		return roleChannel
	}
	name = bracketedUnit.ReplaceAllString(name, "")
	if match := axisName.FindStringSubmatch(name); match != nil {
		return role(match[1][0] - 'x')
	}
	if match := axisIndex.FindStringSubmatch(name); match != nil {
		return role(match[1][0] - '0')
	}
	return roleChannel
}
