package command

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// FieldOptions say which field [Field] writes, and where.
type FieldOptions struct {
	Output string
	// Goal and Kind are names or indexes; "" is the scene's default.
	Goal, Kind string
}

// Field writes the way from each waypoint to the closest target, as CSV.
func Field(ctx context.Context, c *Console, s *scene.Scene, o FieldOptions) error {
	if _, err := formatOf(o.Output, FieldFormats...); err != nil {
		return err
	}
	goal, kind, err := ChooseField(s, o.Goal, o.Kind)
	if err != nil {
		return err
	}
	var field [][]throng.Signpost
	fill := func(w io.Writer, r *scene.Run) (err error) {
		defer c.progressBeside(o.Output, "solving", 0).Close()
		if field, err = r.Engine.Field(ctx, goal, kind); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		}
		return writeField(ctx, w, s.Labels, r.Engine, field)
	}
	return c.inspect(ctx, withoutParticles(*s), o.Output, fill, func(r *scene.Run) error {
		for i, g := range r.Engine.Graphs() {
			routed := 0
			for _, sign := range field[i] {
				if !math.IsInf(sign.Cost, 1) {
					routed++
				}
			}
			c.Sayf("graph %q: %s%s%s", g.Name(), counted(g.Len(), "waypoint"), radiusNote(g),
				tally(share{routed, "with a route"}, share{g.Len() - routed, "with none"}))
		}
		if len(s.Goals[goal].Targets)+len(s.Goals[goal].Lines) == 0 {
			c.Sayf("warning: goal %s has no targets of its own, so there is no field", goalLabel(s, goal))
		}
		return nil
	})
}

// ChooseField returns the goal and the kind that the flags --goal and --kind name.
func ChooseField(s *scene.Scene, goalFlag, kindFlag string) (goal, kind int, err error) {
	if goal, err = choose("goal", goalFlag, s.GoalNames, s.DefaultGoal); err != nil {
		return 0, 0, err
	}
	var kinds []string
	for _, k := range s.Settings.Kinds {
		kinds = append(kinds, k.Name)
	}
	kind, err = choose("kind", kindFlag, kinds, s.DefaultKind)
	return goal, kind, err
}

// choose returns the index that a flag gives by name or by number.
func choose(flag, given string, names []string, otherwise int) (int, error) {
	if given == "" {
		return otherwise, nil
	}
	if index := slices.Index(names, given); index >= 0 {
		return index, nil
	}
	if index, err := strconv.Atoi(given); err == nil && index >= 0 && index < len(names) {
		return index, nil
	}
	mend := "the index 0"
	if len(names) > 1 {
		mend = fmt.Sprintf("an index from 0 to %d", len(names)-1)
	}
	if named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" }); len(named) > 0 {
		mend = fmt.Sprintf("one of %q, or %s", named, mend)
	}
	return 0, usage("--%s: the scene has no %[1]s %q; use %s", flag, given, mend)
}

func writeField(ctx context.Context, w io.Writer, labels scene.Labels, e *throng.Engine, field [][]throng.Signpost) error {
	if err := write.NewTable(w, "graph", "id", "next", "target", "cost").Flush(); err != nil {
		return err
	}
	for i, g := range e.Graphs() {
		err := writeRows(ctx, w, labels, e.Workers(), g.Len(), nil, func(t *write.Table, row int) {
			id, _ := g.Waypoint(row)
			sign := field[i][row]
			t.Text(g.Name())
			t.ID(id)
			t.ID(sign.Next)
			t.ID(sign.Target)
			addMeasure(t, sign.Cost, !math.IsInf(sign.Cost, 1))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
