package read

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/text"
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
	unitCell      = regexp.MustCompile(`^(?i)[(\[]?(` + unitWords + `)[)\]]?$`)
	axisName      = regexp.MustCompile(`^(?:(?:` + positionWords + `)[._:\[(]?)?([xyz])[\])]?` +
		`(?:[._/]?(?:coords?|coordinates?|pos|position))?(?:[._/](?:` + unitWords + `))?$`)
	axisIndex = regexp.MustCompile(`^(?:` + positionWords + `)[._:\[(]([012])[\])]?$`)
	spacing   = strings.NewReplacer(" ", "_", "-", "_", "\u00a0", "_")

	idNames = []string{"id", "node_id", "nodeid"}
	// endNames is in order of preference: "source" may also be where the data is from.
	endNames = [][2]string{
		{"from", "to"}, {"from_node_id", "to_node_id"}, {"from_id", "to_id"}, {"from_node", "to_node"},
		{"source", "target"}, {"u", "v"}, {"vertex1", "vertex2"},
	}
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

// A header gives each column a name and a role.
type header struct {
	names []string
	roles []role
	fault *Error // without its place; held back until this proves to be the header
}

func (h *header) has(r role) bool { return slices.Contains(h.roles, r) }

// lists returns what the rows are, or 0 if the header does not say.
func (h *header) lists() content {
	switch {
	case h.has(roleX) && h.has(roleY):
		return points
	case h.has(roleFrom) && h.has(roleTo):
		return edges
	}
	return 0
}

func (h *header) fail(mend, cause string, args ...any) {
	if h.fault == nil {
		h.fault = fault("", 0, mend, cause, args...)
	}
}

// check returns the header's fault, if any, at the given place.
func (h *header) check(file string, line int) error {
	if h.fault == nil {
		return nil
	}
	h.fault.File, h.fault.Line = file, line
	return h.fault
}

// newHeader finds the roles of columns, first from the user's choices.
func newHeader(names []string, chosen map[string]string, want content) *header {
	h := &header{names: slices.Clone(names), roles: slices.Repeat([]role{roleChannel}, len(names))}
	if len(names) > mostColumns {
		h.fail("remove those that are not needed", "the file is over the limit of %d columns", mostColumns)
		return h
	}
	free := make([]string, len(names)) // folded names; "" once taken
	for i, name := range names {
		if free[i] = fold(name); name == "" {
			h.names[i] = fmt.Sprint("column", i+1)
		}
	}
	h.choose(chosen, free)
	if want&points != 0 {
		h.findPosition(free)
	}
	if want&edges != 0 && h.lists() == 0 {
		h.findEnds(free)
	}
	for i, name := range h.names {
		if first := slices.Index(h.names, name); first < i && h.roles[first] == roleChannel && h.roles[i] == roleChannel {
			h.fail("rename one of them", "columns %d and %d are both named %s", first+1, i+1, shown(name))
		}
	}
	return h
}

func (h *header) choose(chosen map[string]string, free []string) {
	original := slices.Clone(h.names)
	taken := map[int]string{}
	for _, meaning := range slices.Sorted(maps.Keys(chosen)) {
		name := chosen[meaning]
		i := findName(original, name)
		if number, err := strconv.Atoi(name); i < 0 && err == nil && number >= 1 && number <= len(free) {
			i = number - 1
		}
		if i < 0 {
			mend := "the columns are " + listed(original)
			if nearest, likely := text.Nearest(name, original); likely {
				mend = "did you mean " + shown(nearest) + "?"
			}
			h.fail(mend, "columns.%s names %s, which is not in the file", meaning, shown(name))
			continue
		}
		if other, ok := taken[i]; ok {
			h.fail("give each its own column", "columns.%s and columns.%s both name %s", other, meaning, shown(name))
		}
		taken[i], free[i] = meaning, ""
		if r := slices.Index(roleNames, fold(meaning)); r >= 0 && !h.has(role(r)) {
			h.roles[i] = role(r)
		} else {
			h.names[i] = meaning
		}
	}
}

func (h *header) findPosition(free []string) {
	for axis := roleX; axis <= roleZ; axis++ {
		h.assign(axis, free, func(name string) bool { return name == roleNames[axis] })
		h.assign(axis, free, func(name string) bool { return axisOf(name) == axis })
	}
	for _, id := range idNames {
		if h.lists() == points {
			h.assign(roleID, free, func(name string) bool { return name == id })
		}
	}
}

func (h *header) findEnds(free []string) {
	for _, pair := range endNames {
		if (h.has(roleFrom) || slices.Contains(free, pair[0])) && (h.has(roleTo) || slices.Contains(free, pair[1])) {
			h.assign(roleFrom, free, func(name string) bool { return name == pair[0] })
			h.assign(roleTo, free, func(name string) bool { return name == pair[1] })
		}
	}
	if h.lists() == edges {
		for i, r := range h.roles {
			if r < roleFrom {
				h.roles[i] = roleChannel
			}
		}
	}
}

// assign gives a role that is still open to the one free column that matches.
func (h *header) assign(r role, free []string, matches func(name string) bool) {
	first := slices.IndexFunc(free, matches)
	if first < 0 || h.has(r) {
		return
	}
	h.roles[first], free[first] = r, ""
	if second := slices.IndexFunc(free, matches); second >= 0 {
		h.fail(fmt.Sprintf("choose one with columns = { %s = \"%d\" }", roleNames[r], first+1),
			"both %s (column %d) and %s (column %d) could be %s",
			shown(h.names[first]), first+1, shown(h.names[second]), second+1, roleNames[r])
	}
}

// unrecognised makes it the header's fault that it does not say what is wanted.
func (h *header) unrecognised(want content) {
	if want == edges {
		h.fail(`name them with columns = { from = "...", to = "..." }, or rename them`,
			"no from and to columns were recognised among %s", listed(h.names))
		return
	}
	missing := "x and y columns were"
	if h.has(roleX) {
		missing = "y column was"
	} else if h.has(roleY) {
		missing = "x column was"
	}
	h.fail(`name them with columns = { x = "...", y = "..." } or, if this line is a title, put # before it`,
		"no %s recognised among %s", missing, listed(h.names))
}
