package scene

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
)

// loadKinds keeps the place of a kind that is off, so that indexes do not shift.
func (l *loader) loadKinds() {
	tables := l.root.Tables("kind")
	if len(tables) == 0 {
		return
	}
	l.Settings.Kinds, l.DefaultKind = nil, firstOn(tables)
	for i, name := range names(tables) {
		k := throng.DefaultKind()
		if k.Name = name; tables[i].On() {
			l.loadKind(&k, tables[i])
		}
		l.Settings.Kinds = append(l.Settings.Kinds, k)
	}
	l.check(l.root.Key("kind"))
}

func (l *loader) loadKind(k *throng.Kind, t document.Value) {
	if graphs := t.Key("graphs"); graphs.Given() {
		k.Graphs = 0
		for _, graph := range graphs.Items() {
			if index, _ := l.findGraph(graph); index >= 0 {
				k.Graphs |= 1 << index
			}
		}
		graphs.Blame(k.Validate())
	}
	k.TraversableTags = int32(mask(t.Key("traversable_tags")))

	t.Exclude("tag_entry_costs", "tag_penalties")
	loadTags := func(table *[]float64, key string, otherwise float64) {
		if v := t.Key(key); v.Given() {
			*table = byTag(v, otherwise)
			v.Blame(k.Validate())
		}
	}
	loadTags(&k.TagCostMultipliers, "tag_cost_multipliers", 1)
	loadTags(&k.TagEntryCosts, "tag_entry_costs", 0)
	loadTags(&k.TagEntryCosts, "tag_penalties", 0)
	loadTags(&k.TagSpeeds, "tag_speeds", 1)

	if k.Priority = t.Key("priority").Number(1); k.Priority <= 0 || k.Priority > maxScale {
		t.Key("priority").Want("a number above 0, up to 1e9")
	}
	k.Layer = t.Key("layer").Int(0, 0, 31)
	k.Avoids = mask(t.Key("avoids"))
}

// byTag reads { tag = value }, or a list with a value for every tag.
func byTag(v document.Value, otherwise float64) []float64 {
	values := slices.Repeat([]float64{otherwise}, cost.Tags)
	if v.IsList() {
		if v.Len() != cost.Tags {
			v.Want(fmt.Sprintf("exactly %d values, or a table by tag such as { 1 = 2.5 }", cost.Tags))
		}
		for tag, item := range v.Items() {
			values[tag] = item.Number(otherwise)
		}
		return values
	}
	for key, item := range v.Pairs() {
		tag, err := strconv.Atoi(key)
		if err != nil || tag < 0 || tag >= cost.Tags {
			item.Fail("%s has the tag %.60q; a tag is a whole number from 0 to %d", v.Name(), key, cost.Tags-1)
			break
		}
		values[tag] = item.Number(otherwise)
	}
	return values
}
