package throng

// A squad is the particles that share a goal and a profile.
type squad struct {
	goal    *goal
	profile *profile
	own     *plan // for stored routes
	// fields are one for the closest target or a shared position, one for each
	// of a few random targets, or one for each stage of a race.
	fields  []*plan
	spare   []*plan
	exits   [][]int32 // by layer and target
	keys    []int32   // of the random targets, in the order of their fields
	stages  []stage   // of a race
	reaches reaches

	active     bool // it has members
	outdated   bool // its exits and seeds must be found again
	moved      bool // because its targets have changed
	retargeted bool // a target or an exit has changed, and its members have not yet seen that
	published  bool // a field has a new round, likewise
	stirred    bool // something has changed that its members have not yet seen
}

func (e *Engine) squadOf(row int) *squad { return e.goalOf(row).squads[e.profileOf[e.kind.At(row)]] }

// dropPlans forgets all fields, after a change that none of them survives.
func (e *Engine) dropPlans() {
	e.plans, e.rotation, e.resumed = []*plan{{}}, 0, resumedSearch{}
	for _, g := range e.goals {
		g.squads = nil
	}
	for row := range e.cursor.Rows {
		c := &e.cursor.Rows[row]
		e.urgent = e.urgent || c.plan != 0
		c.plan = 0
	}
	e.replanAll()
}

// outdate follows a change of the usable waypoints or, if they moved, of the targets.
func (e *Engine) outdate(g *goal, moved bool) {
	e.dirty = true
	for _, s := range g.squads {
		if s != nil {
			s.outdated, s.moved = true, s.moved || moved
		}
	}
}

func (e *Engine) outdateSquads() {
	for _, g := range e.goals {
		e.outdate(g, g.mode >= ModePosition) // their exits are not in the squad
	}
}
