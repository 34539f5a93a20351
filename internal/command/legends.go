package command

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scene"
)

// legends lists the values of each text column over the whole scene, in order of id. A format
// without text numbers them in that order, so a shard or a resumed run gives each value the code
// that the whole run does.
func legends(s *scene.Scene, r *scene.Run) map[string][]string {
	listed, channels := r.Particles()
	id := func(row int) int64 { return slice.At(listed.IDs, row, int64(row)) }
	rows := make([]int, len(listed.Positions))
	for row := range rows {
		rows[row] = row
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(id(a), id(b)) })

	all := map[string][]string{}
	for _, c := range channels {
		seen := map[string]bool{}
		for _, row := range rows[:min(len(rows), len(c.Text))] {
			if text := c.Text[row]; !seen[text] {
				seen[text], all[c.Name] = true, append(all[c.Name], text)
			}
		}
	}
	if !hasLabels(s) {
		return all
	}
	for i := range max(len(rows), s.Scatter.Count) {
		all["id_label"] = append(all["id_label"], s.Labels.Text(id(slice.At(rows, i, i))))
	}
	all["target_label"] = []string{s.Labels.Text(-1)}
	for _, g := range r.Goals {
		for row := range len(g.Targets) + len(g.Lines) {
			all["target_label"] = append(all["target_label"], s.Labels.Text(slice.At(g.IDs, row, int64(row))))
		}
	}
	return all
}
