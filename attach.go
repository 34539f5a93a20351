package throng

import (
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/route"
)

// An Attachment says where a route begins and ends.
type Attachment uint8

// The attachments.
const (
	AttachToWaypoint Attachment = iota // at the nearest usable waypoint
	AttachToEdge                       // at the nearest point of a usable edge
)

func errAttach(other string) error {
	return fault.Invalid.Errorf(`attach = "edge" cannot go with %s: use attach = "waypoint"`, other)
}

// validateAttach refuses the settings that routes cannot attach to edges with.
func (s Settings) validateAttach() error {
	switch {
	case s.Path.Attach > AttachToEdge:
		return fault.Invalid.Errorf("attach is Attachment(%d): use AttachToWaypoint or AttachToEdge", s.Path.Attach)
	case s.Path.Attach == AttachToWaypoint:
	case s.Avoidance != nil:
		return errAttach("avoidance")
	case s.Path.Invert:
		return errAttach("invert")
	case s.Path.Straighten:
		return errAttach("straighten")
	}
	return nil
}

// checkAttach refuses a goal that routes cannot attach to edges with.
func (p Path) checkAttach(mode route.Mode, targets []route.Target) error {
	switch {
	case p.Attach == AttachToWaypoint:
	case Mode(mode) == ModeCourse:
		return errAttach(`mode "course"`)
	case Mode(mode) == ModeFlee:
		return errAttach(`mode "flee"`)
	case slices.ContainsFunc(targets, func(t route.Target) bool { return t.IsLine() }):
		return errAttach("targets that are lines")
	}
	return nil
}
