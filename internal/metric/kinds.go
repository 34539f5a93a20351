package metric

import (
	"hash/maphash"
	"reflect"
	"slices"

	"github.com/throng-sim/throng/cost"
)

// groupKinds numbers the sets of equal kinds in the order that they first come. It
// returns each kind's set, and each set's first kind.
func groupKinds(kinds []cost.Kind) (setOf, first []int) {
	seed, setsByHash := maphash.MakeSeed(), map[uint64][]int{}
	for i, kind := range kinds {
		if kind.Provider != nil && !reflect.ValueOf(kind.Provider).Comparable() {
			setOf, first = append(setOf, len(first)), append(first, i) // it equals no other
			continue
		}
		hash := hashKind(seed, kind)
		sets := setsByHash[hash]
		found := slices.IndexFunc(sets, func(set int) bool { return kinds[first[set]].Equal(kind) })
		if found < 0 {
			found, sets, first = len(sets), append(sets, len(first)), append(first, i)
			setsByHash[hash] = sets
		}
		setOf = append(setOf, sets[found])
	}
	return setOf, first
}

// hashKind gives equal kinds the same hash. A table of defaults equals a nil one,
// so only the values that depart from the default count.
func hashKind(seed maphash.Seed, k cost.Kind) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, k.Graphs)
	maphash.WriteComparable(&h, k.TraversableTags)
	if k.Provider != nil { // with the purego tag, maphash cannot take a nil interface
		maphash.WriteComparable(&h, k.Provider)
	}
	defaults := [...]float64{1, 0, 1}
	for table, values := range [...][]float64{k.TagCostMultipliers, k.TagEntryCosts, k.TagSpeeds} {
		for tag, value := range values {
			if value != defaults[table] {
				maphash.WriteComparable(&h, [...]float64{float64(table), float64(tag), value})
			}
		}
	}
	return h.Sum64()
}
