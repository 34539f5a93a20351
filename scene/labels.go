package scene

import (
	"errors"
	"regexp"
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/label"
)

// Labels are the ids that a scene gives as text or as negative numbers. An engine
// takes only whole numbers from 0, so it knows each label by a number just under
// [throng.MaxID], in the order that they were read.
type Labels struct{ waypoints, particles, targets *label.Set }

func newLabels() Labels { return Labels{label.NewSet(0), label.NewSet(1), label.NewSet(2)} }

// Of returns the label that an engine's id stands for, or false if the id is a plain number.
func (l Labels) Of(id int64) (text string, ok bool) {
	for _, set := range [...]*label.Set{l.waypoints, l.particles, l.targets} {
		if text, ok = set.Label(id); ok {
			break
		}
	}
	return text, ok
}

// Text returns an id of a waypoint, a particle or a target as it was given.
func (l Labels) Text(id int64) string {
	if text, ok := l.Of(id); ok {
		return text
	}
	return strconv.FormatInt(id, 10)
}

// Waypoint returns the engine's id for a waypoint's label.
func (l Labels) Waypoint(text string) (id int64, ok bool) { return l.waypoints.Find(text) }

// Particle returns the engine's id for a particle's label.
func (l Labels) Particle(text string) (id int64, ok bool) { return l.particles.Find(text) }

// Target returns the engine's id for a target's label.
func (l Labels) Target(text string) (id int64, ok bool) { return l.targets.Find(text) }

// longNumber matches what may stand for a label in a message.
var longNumber = regexp.MustCompile(`\b\d{16}\b`)

// restore puts the labels back into an error, since the engine names ids by number.
func (l Labels) restore(err error) error {
	if err == nil {
		return nil
	}
	message := longNumber.ReplaceAllStringFunc(err.Error(), func(number string) string {
		id, _ := strconv.ParseInt(number, 10, 64) // 16 digits fit
		if text, ok := l.Of(id); ok {
			return strconv.Quote(text)
		}
		return number
	})
	if message == err.Error() {
		return err
	}
	return errors.New(message)
}

// idIn reads an id that is typed in the scene, and adds it to a set if it is a label.
func idIn(labels *label.Set, v document.Value) int64 {
	if v.IsText() && v.Text("") != "" {
		return labels.Add(v.Text(""))
	}
	id := v.Whole(0, -throng.MaxID, throng.MaxID)
	if id < 0 {
		return labels.Add(strconv.FormatInt(id, 10))
	}
	return id
}

func ids(labels *label.Set, v document.Value) []int64 {
	all := make([]int64, v.Len())
	for i, item := range v.Items() {
		all[i] = idIn(labels, item)
	}
	return all
}

func idPairs(labels *label.Set, v document.Value) [][2]int64 {
	all := make([][2]int64, v.Len())
	for i, item := range v.Items() {
		if item.Len() != 2 {
			item.Want("a pair of waypoint ids: [from, to]")
			break
		}
		all[i] = [2]int64(ids(labels, item))
	}
	return all
}
