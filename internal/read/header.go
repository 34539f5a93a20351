package read

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/text"
)

// A header gives each column a name and a role.
type header struct {
	names      []string
	roles      []role
	listsStops bool
	fault      *Error // without its place; held back until this proves to be the header
}

func (h *header) has(r role) bool { return slices.Contains(h.roles, r) }

// lists returns what the rows are, or 0 if the header does not say.
func (h *header) lists() content {
	switch {
	case h.listsStops:
		return stops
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
	if want == stops {
		h.findStops(free)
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
		// Beside a plain x, a name such as pz or point_2 is something else.
		plain := axis == roleZ && h.has(roleX) && fold(h.names[slices.Index(h.roles, roleX)]) == "x"
		h.assign(axis, free, func(name string) bool { return axisOf(name) == axis && (!plain || name[0] == 'z') })
	}
	if !h.has(roleX) && !h.has(roleY) {
		for axis, names := range degreeNames {
			h.assign(role(axis), free, func(name string) bool { return slices.Contains(names, name) })
		}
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
	if want == stops {
		h.fail(`give the table a header such as particle,x,y,goal,dwell,leave, or name the column with columns = { particle = "..." }`,
			"no particle column was recognised among %s", listed(h.names))
		return
	}
	if want == edges {
		h.fail(`name them with columns = { from = "...", to = "..." }, or rename them`,
			"no from and to columns were recognised among %s", listed(h.names))
		return
	}
	if findName(h.names, "wkt") >= 0 {
		h.fail("export the points with X and Y columns (in QGIS, GEOMETRY = AS_XY)", "the positions are WKT text")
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
