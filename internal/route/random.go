package route

import "slices"

// Random targets get a field each within either of two limits on their number, and on the
// hops of all the fields, which take 16 bytes each. Beyond that, each particle stores its
// route. A few targets may take more, since their searches would each flood the graph anyway. The
// members are not counted, so that a share of the particles gets the bits of the whole run.
const (
	maxTargetFields, maxTargetHops = 256, 8 << 20
	fewTargets, fewTargetsHops     = 32, 32 << 20
)

// randomMode has each member draw one of the targets that it can reach, and keep it
// for as long as that target exists.
type randomMode struct{}

func (randomMode) fields(g *Group) int {
	targets := len(g.Goal.Targets)
	if hops := targets * g.states(); targets <= maxTargetFields && hops <= maxTargetHops || targets <= fewTargets && hops <= fewTargetsHops {
		return targets
	}
	return 0
}

func (randomMode) seed(g *Group) {
	for i, f := range g.Fields {
		f.seedTargets(i, i+1)
	}
	keys := make([]int32, len(g.Goal.Targets))
	for row, t := range g.Goal.Targets {
		keys[row] = t.Key
	}
	if len(g.keys) > 0 && !slices.Equal(keys, g.keys) {
		g.News |= Reshuffled // whoever has lost a target must draw again, wherever it is
	}
	g.keys = keys
}

func (randomMode) choose(g *Group, t *Traveller, cache *ReachCache) Way {
	row, kept := g.Goal.rowOfKey[t.Target]
	if !kept {
		choices := g.ReachFrom(t.Entry, cache).targets()
		if len(choices) == 0 {
			return Way{Exit: none, Target: t.Target}
		}
		row = int(choices[int(t.Draw*float64(len(choices)))])
	}
	key := g.Goal.Targets[row].Key
	if len(g.Fields) == 0 {
		return Way{Exit: g.exits[g.router.world.LayerOf(t.Entry)][row], Target: key}
	}
	return Way{Field: g.Fields[row], Exit: none, Target: key, Wait: !g.Fields[row].leadsTo(key)}
}

func (randomMode) nearest(g *Group, t *Traveller, r *Reach) NearMiss {
	kept := g.Goal.Target(t.Target)
	if kept == nil {
		return r.nearestToAny()
	}
	near := r.NearestTo(kept.At)
	near.Target = kept.Key
	return near
}
