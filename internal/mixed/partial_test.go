package mixed

import "github.com/throng-sim/throng/internal/route"

// The engine would give these small worlds whole fields only. With this rule most fields
// are partial, and each changes from one form to the other as particles come and go.
func init() {
	route.FewMembers = func(members, _ int) bool { return members%4 != 0 }
}
