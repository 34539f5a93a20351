package motion

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// Under a budget, the queue for stored routes is served from its head. A large budget is split among
// a few searchers, which run at once. Which of them serves a request follows from its exit alone, so
// the result does not depend on the number of workers.
const (
	maxSearchers      = 4       // each keeps labels for the whole graph
	budgetPerSearcher = 1 << 15 // states
	searchWindow      = 256     // the requests that are dealt out at a time
)

// maxTries is how often a budgeted search may begin before it is let run to its end. A
// busy door or a moving target would otherwise hold up the queue for ever.
const maxTries = 3

// A searcher has a search that it can go on with in a later update.
type searcher struct {
	search *solver.Search // nil until it is first needed
	begun  searchSubject
}

// A searchSubject says what a search is for, and on which weights.
type searchSubject struct {
	network *solver.Network
	version int
	key     searchKey
}

// A share is one searcher's part of the requests that have been dealt out.
type share struct {
	searcher *searcher
	waiting  []*request
	spent    int
	err      error
}

// prepareForBudget builds the landmarks that the first requests on new weights repay. A landmark
// is too much work for one update's budget, so this is the only time that a budgeted engine builds
// any: the host has just waited for the graph or the costs, which are outside the budget too.
func (mo *Motion) prepareForBudget() {
	directed := make([]int, len(mo.metric.Profiles))
	for i := range mo.queue {
		if r := &mo.queue[i]; mo.refresh(r) {
			directed[r.key.profile()] += one(mo.Goal(int(r.row)).OwnTargets)
		} else {
			r.handle = soa.Handle{}
		}
	}
	for i, count := range directed {
		_ = mo.metric.Profiles[i].Network.Prepare(context.Background(), mo.pool, count) // only a context could fail it
	}
}

// searchInTurn serves the head of the queue until the budget is spent, and returns how
// many requests it got to.
func (mo *Motion) searchInTurn(ctx context.Context, budget int) (looked int, err error) {
	var shares []share
	for budget > 0 && err == nil && (len(shares) > 0 || looked < len(mo.queue)) {
		if len(shares) == 0 {
			window := mo.queue[looked:min(looked+searchWindow, len(mo.queue))]
			shares, looked = mo.deal(window), looked+len(window)
			continue
		}
		active := shares[:min(len(shares), budget)]
		each := budget / len(active)
		err = mo.inShards(ctx, len(active), 1, func(w *worker, i, _ int) { mo.serveShare(ctx, w, &active[i], each) })
		for i := range active {
			budget, err = budget-active[i].spent, cmp.Or(err, active[i].err)
		}
		shares = slices.DeleteFunc(shares, share.done)
	}
	// From now on reachability is tested first, which only budgeted searches skip.
	for _, r := range mo.queue[:looked] {
		if r.served && mo.particles.Cursors.Rows[r.row].Flags.Has(particle.NoPath) {
			mo.router.Disappoint(mo.metric.Profiles[r.key.profile()])
		}
	}
	return looked, err
}

func (s share) done() bool { return len(s.waiting) == 0 }

// deal gives each request that is still wanted to a searcher, and returns the shares that are not empty.
func (mo *Motion) deal(requests []request) []share {
	shares := make([]share, min(max(mo.settings.SearchBudget/budgetPerSearcher, 1), maxSearchers))
	for i := range shares {
		shares[i].searcher = &mo.searchers[i]
	}
	for i := range requests {
		r := &requests[i]
		if !mo.refresh(r) {
			r.handle = soa.Handle{}
			continue
		}
		// Hashing spreads exits whose numbers have a pattern, as those of a grid's column do.
		s := &shares[uint64(r.key)*0x9e3779b97f4a7c15>>32%uint64(len(shares))]
		s.waiting = append(s.waiting, r)
	}
	return slices.DeleteFunc(shares, share.done)
}

// serveShare serves a share's requests in order, until it has spent a budget.
func (mo *Motion) serveShare(ctx context.Context, w *worker, s *share, budget int) {
	by := s.searcher
	if by.search == nil {
		by.search = solver.NewSearch()
	}
	for s.spent = 0; !s.done() && s.spent < budget && s.err == nil; {
		r := s.waiting[0]
		p := mo.metric.Profiles[r.key.profile()]
		if subject := (searchSubject{p.Network, p.Version, r.key}); subject != by.begun {
			mode := mo.beginSearch(by.search, []request{*r})
			by.begun, r.flood, r.tries = subject, mode == solver.Flood, r.tries+1
		}
		allowed := budget - s.spent
		if r.tries > maxTries {
			allowed = 0
		}
		spent, err := mo.serve(ctx, w, by.search, r, allowed)
		if s.spent, s.err = s.spent+max(spent, 1), err; r.served {
			s.waiting = s.waiting[1:]
		}
	}
}
