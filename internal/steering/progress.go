package steering

// ReportProgress tells, for each traveller in some rows, which waypoint it is nearest and
// what share it got in the last step of the velocity that it preferred.
func (s *Steering) ReportProgress(lo, hi int, report func(node int32, progress float32)) {
	p := &s.step.columns
	for row := lo; row < min(hi, len(p.PreferredX)); row++ {
		c, x, y := &s.particles.Cursors.Rows[row], p.PreferredX[row], p.PreferredY[row]
		wanted := float32(x*x) + float32(y*y)
		if c.Rate == 0 || c.To == none || wanted == 0 {
			continue
		}
		layer := s.world.LayerOf(s.world.Points.Waypoint(c.To, c.Arc))
		if node := s.world.Layers[layer].Grid.Nearest(s.world.Global(s.particles.Legs.Position.At(row)), nil); node != none {
			report(s.world.First[layer]+node, (float32(x*p.VX[row])+float32(y*p.VY[row]))/wanted)
		}
	}
}
