package scene

import (
	"math"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/document"
)

const maxNeighbours, maxSamples = 64, 64

// check blames a key for a fault in the settings. The defaults have none, so
// checking after each key finds the line to mend.
func (l *loader) check(v document.Value) {
	if v.Given() && !l.failed() {
		v.Blame(l.Settings.Validate())
	}
}

// number stores a key in one of the settings, and checks it.
func (l *loader) number(setting *float64, v document.Value) {
	*setting = v.Number(*setting)
	l.check(v)
}

func (l *loader) loadSettings() {
	l.Settings = throng.DefaultSettings()
	s := &l.Settings
	s.Enabled = l.root.On()
	s.Seed = uint64(l.root.Key("seed").Whole(0, math.MinInt64, math.MaxInt64))
	s.Up = throng.Axis(l.root.Key("up").Choice("z", "y"))
	s.SearchBudget = l.root.Key("search_budget").Int(0, 0, math.MaxInt32)
	s.RouteIndex = throng.IndexUse(l.root.Key("route_index").Choice("auto", "on", "off"))
	s.RouteIndexMB = l.root.Key("route_index_mb").Int(0, 1, math.MaxInt32)
	l.number(&s.KeepRoutes, l.root.Key("keep_routes"))
	l.loadPath(&s.Path, l.root.Table("path"))
	l.loadTravel(&s.Travel, l.root.Table("travel"))
	l.loadAvoidance(l.root.Table("avoidance"))
	l.loadCost(&s.Cost, l.root.Table("cost"))
	l.loadKinds()
	l.loadStraighten()
	l.loadCongestion(l.root.Table("congestion"))
}

func (l *loader) loadPath(p *throng.Path, t document.Value) {
	switch move := t.Key("move_to_path"); {
	case !move.IsBool():
		p.MoveToPath = throng.Placement(move.Choice("snap", "walk", "off"))
	case !move.Bool(true):
		p.MoveToPath = throng.StayOffPath
	}
	p.Invert = t.Key("invert").Bool(false)
	l.check(t.Key("invert"))
	l.number(&p.RelativePosition, t.Key("relative_position"))
	l.number(&p.RelativePositionVar, t.Key("relative_position_var"))
	l.number(&p.Spread, t.Key("spread"))
	p.Smooth = t.Key("smooth").Bool(false)
	p.SmoothSamples = t.Key("smooth_samples").Int(p.SmoothSamples, 0, maxSamples)
}

func (l *loader) loadTravel(travel *throng.Travel, t document.Value) {
	if speed := t.Key("speed"); speed.IsList() {
		for _, key := range pairs(speed, "[seconds, speed]") {
			travel.SpeedKeys = append(travel.SpeedKeys, throng.SpeedKey{Time: key[0], Speed: key[1]})
		}
		l.check(speed)
	} else {
		l.number(&travel.Speed, speed)
	}
	l.number(&travel.SpeedVar, t.Key("speed_var"))
	l.number(&travel.VelocityBlend, t.Key("velocity_blend"))
	l.number(&travel.JamDensity, t.Key("jam_density"))
}

func (l *loader) loadAvoidance(t document.Value) {
	if !t.Given() {
		return
	}
	a := new(crowd.DefaultSettings())
	if crowd.Model(t.Key("model").Choice(crowd.ORCA.String(), crowd.Pedestrian.String())) == crowd.Pedestrian {
		*a = crowd.PedestrianSettings()
	}
	l.Settings.Avoidance = a
	l.number(&a.TimeGap, t.Key("time_gap"))
	l.number(&a.Radius, t.Key("radius"))
	l.number(&a.Height, t.Key("height"))
	l.number(&a.NeighbourDistance, t.Key("neighbour_distance"))
	l.number(&a.TimeHorizon, t.Key("time_horizon"))
	l.number(&a.WallTimeHorizon, t.Key("wall_time_horizon"))
	a.MaxNeighbours = t.Key("max_neighbours").Int(a.MaxNeighbours, 1, crowd.NeighbourLimit)

	crowded := t.Table("crowded")
	a.Crowded.Enabled = crowded.Given()
	l.number(&a.Crowded.DensityThreshold, crowded.Key("density_threshold"))
	a.Crowded.ReturnAfterBeingPushedAway = crowded.Key("return_after_being_pushed_away").Bool(false)
}

func (l *loader) loadCongestion(t document.Value) {
	if !t.Given() {
		return
	}
	l.Settings.Congestion = new(throng.DefaultCongestion())
	l.number(&l.Settings.Congestion.Interval, t.Key("interval"))
	if l.Settings.Avoidance == nil && l.root.Table("travel").Key("jam_density").Number(0) == 0 {
		l.warn(t, "[congestion] has no effect without [avoidance] or a jam_density, since nobody is then held up")
	}
}

func (l *loader) loadCost(c *cost.Settings, t document.Value) {
	l.number(&c.ReferenceWeight, t.Key("reference_weight"))
	if turn := t.Table("turn"); turn.Given() {
		c.Turn = new(cost.DefaultTurn())
		l.number(&c.Turn.Weight, turn.Key("weight"))
		if ramp := turn.Key("ramp"); ramp.Given() {
			c.Turn.Ramp = pairs(ramp, "[degrees, value]")
			l.check(ramp)
		}
	}
	if custom := t.Table("custom"); custom.Given() {
		if c.PenaltyChannel = custom.Key("channel").Text("penalty"); c.PenaltyChannel == "" {
			custom.Key("channel").Want("the name of a waypoint channel")
		}
		l.useChannel(custom.Key("channel"), cost.Vertex, c.PenaltyChannel)
	}
	modifiers := t.Tables("modifier")
	if len(modifiers) > maxModifiers {
		modifiers[maxModifiers].Fail("there are over %d modifiers, which is the limit; combine their channels", maxModifiers)
		return
	}
	for _, modifier := range modifiers {
		m := modifierOf(modifier)
		c.Modifiers = append(c.Modifiers, m)
		if l.check(modifier); m.Enabled {
			l.useChannel(modifier.Key("channel"), m.Source, m.Channel)
			l.useChannel(modifier.Key("local_weight"), m.Source, m.LocalWeight)
		}
	}
}

// Each modifier is a pass over all the edges.
const maxModifiers = 1000

func modifierOf(t document.Value) cost.Modifier {
	m := cost.DefaultModifier()
	m.Enabled = t.On()
	m.Source = cost.Source(t.Key("source").Choice("vertex", "edge"))
	m.Channel = t.Key("channel").Text("")
	m.Weight = t.Key("weight").Number(m.Weight)
	m.LocalWeight = t.Key("local_weight").Text("")
	if curve := t.Key("curve"); curve.IsText() {
		preset, err := cost.CurvePreset(curve.Text(""))
		curve.Blame(err)
		m.Curve = preset
	} else if curve.Given() {
		m.Curve = pairs(curve, "[input, score]")
	}
	return m
}
