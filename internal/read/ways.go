package read

import (
	"slices"

	"github.com/paulmach/osm"
)

// Ways says which lines of a street file count, by their OpenStreetMap tags.
type Ways uint8

// The choices of ways.
const (
	AllWays Ways = iota // all streets, in both directions
	Walk
	Drive
)

// Each list of access keys begins with the one that overrules the others.
var (
	footKeys = []string{"foot", "access"}
	carKeys  = []string{"motorcar", "motor_vehicle", "vehicle", "access"}

	refusals    = []string{"no", "private", "use_sidepath", "agricultural", "forestry", "emergency", "military", "psv", "bus", "delivery"}
	permissions = []string{"yes", "designated", "permissive", "destination", "official"}

	unbuilt    = []string{"", "no", "construction", "proposed", "planned", "abandoned", "razed", "disused"}
	notForFeet = []string{"motorway", "motorway_link", "cycleway", "busway", "bus_guideway", "raceway"}
	forCars    = []string{
		"motorway", "motorway_link", "trunk", "trunk_link", "primary", "primary_link", "secondary", "secondary_link",
		"tertiary", "tertiary_link", "unclassified", "residential", "living_street", "service", "road",
	}
)

// direction returns which way a line may be travelled, or false if it may not be.
func (w Ways) direction(tags osm.Tags) (_ Direction, open bool) {
	highway := tags.Find("highway")
	switch {
	case w == AllWays:
		return Unsaid, true
	case slices.Contains(unbuilt, highway):
		return Unsaid, false
	case w == Walk:
		usual := !slices.Contains(notForFeet, highway) && tags.Find("motorroad") != "yes"
		return oneWay(tags.Find("oneway:foot"), false), allowed(tags, footKeys, usual)
	}
	// A way that changes its direction by the hour cannot be relied on in either.
	usual := slices.Contains(forCars, highway) && tags.Find("area") != "yes"
	junction, tag := tags.Find("junction"), tags.Find("oneway")
	implied := highway == "motorway" || junction == "roundabout" || junction == "circular"
	return oneWay(tag, implied), tag != "reversible" && allowed(tags, carKeys, usual)
}

// allowed applies the first of the access keys that a way has. Only a key for this
// very traveller opens a sort of way that is not usually theirs: access = yes does
// not let a car onto steps.
func allowed(tags osm.Tags, keys []string, usual bool) bool {
	for _, key := range keys {
		if value := tags.Find(key); value != "" {
			opens := key != "access" && key != "vehicle" && slices.Contains(permissions, value)
			return opens || usual && !slices.Contains(refusals, value)
		}
	}
	return usual
}

func oneWay(tag string, implied bool) Direction {
	if said := directionOfWord(tag); said != Unsaid {
		return said
	}
	if implied {
		return Forwards
	}
	return BothWays
}
