package command

import (
	"fmt"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/scene"
)

func (c *Console) sayStandings(standings []throng.Standing, labels scene.Labels, e *throng.Engine) {
	if len(standings) > 0 {
		c.Sayf("standings:")
	}
	for i, s := range standings {
		where := fmt.Sprintf("finished at %.3f s", s.Time)
		if !s.Finished && s.Next >= 0 {
			where = fmt.Sprintf("on lap %d, %s from %q", s.Lap, rounded(s.Distance), e.Track().Checkpoints()[s.Next].Label())
		}
		c.Sayf("%4d. particle %s %s", i+1, labels.Text(s.ID), where)
	}
}
