package throng

import "context"

// solveFields solves every stale field, or spends a budget on them in turn, and
// returns the waypoints settled.
func (e *Engine) solveFields(ctx context.Context, budget int) (spent int, err error) {
	if budget == 0 {
		return 0, e.solveAllFields(ctx)
	}
	for range e.plans {
		p := e.plans[e.rotation]
		if p.stale() {
			settled, err := p.solve(ctx, budget-spent, nil)
			if spent += settled; err != nil || p.running {
				return spent, err
			}
		}
		if e.rotation = (e.rotation + 1) % len(e.plans); spent >= budget {
			break
		}
	}
	return spent, nil
}

func (e *Engine) solveAllFields(ctx context.Context) error {
	var stale []*plan
	for _, p := range e.plans {
		if p.stale() {
			stale = append(stale, p)
		}
	}
	if len(stale) == 1 {
		return stale[0].solveWhole(ctx, e.pool)
	}
	errs := make([]error, len(stale))
	err := e.pool.Run(ctx, len(stale), func(_, i int) { errs[i] = stale[i].solveWhole(ctx, nil) })
	return firstError(append(errs, err)...)
}

// publish makes the fields' new rounds ready to follow.
func (e *Engine) publish() {
	for _, p := range e.plans[1:] {
		s := p.squad
		if p.published > 0 {
			p.repeats.forget()
			nodes, all := p.field.Changed()
			all = all || p.published > 1
			if p.followed {
				e.suspect(p, nodes, all)
			}
			p.followed = true
			e.bakeField(p, nodes, all)
		}
		if p.answered {
			p.answered, s.stirred, s.published = false, true, true
		}
		if p.published > 0 || s.retargeted {
			p.rests.forget()
			p.epoch++
		}
		e.stats.FieldSolves += p.published
		e.stats.Settled += p.settled
		p.published, p.settled, p.quick = 0, 0, nil
		if p.solved {
			p.careful = p.field.Stale() || s.profile.uneven != nil
			p.quick, p.byArc = p.field.Hops(), s.profile.network.Turning()
			if e.atlas.samples > 0 {
				p.quick, p.byArc = p.curved, true
			}
		}
	}
}
