package viewer

import (
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// fork has a walker and a cart, a tagged waypoint, and an edge that closes at once.
const fork = `
graph.points = [[0, 0], [4, 2], [8, 0], [4, -2], [0, 4]]
graph.channels.tag = [0, 0, 0, 1, 0]
graph.edges = [[0, 1], [1, 2], [0, 3], [3, 2], [4, 1], [4, 0]]
graph.change = [{ frame = 0, close_edges = [[1, 2]] }]
kind = [{ name = "walker" }, { name = "<b>cart</b>" }]
particles.points = [[0, 0], [0, 4]]
particles.channels = { id = [7, 5000000000], kind = [0, 1], speed_scale = [1, 3] }
target = { position = [8, 0], on_arrival = "remove" }
`

func (b browser) awaitText(id, want string) {
	b.t.Helper()
	b.await(fmt.Sprintf("#%s has %q", id, want), func() bool {
		return strings.Contains(strings.Join(strings.Fields(b.read(id+".innerText")), " "), want)
	})
}

func (b browser) choose(menu, option string) {
	b.read(fmt.Sprintf(`(%s.value = %q, %[1]s.dispatchEvent(new Event("change")))`, menu, option))
}

func (b browser) awaitColor(what string, color sketch.Color) (p patch) {
	b.t.Helper()
	b.await(what, func() bool { p = b.find(color); return p.pixels > 10 })
	return p
}

// One browser serves all the parts, since starting one is the dearest step.
func TestThePageExplains(t *testing.T) {
	b := openBrowser(t, "about:blank")
	for name, part := range map[string]func(*testing.T, browser){
		"race": testRace, "colours and picking": testColorsAndPicking, "keys and edits": testKeysAndEdits, "another viewer": testAnotherViewer,
	} {
		t.Run(name, func(t *testing.T) { part(t, browser{t, b.ctx}) })
	}
}

func (s server) steps(count int) {
	for range count {
		s.ask("POST", "/control", `{"name": "step"}`)
	}
}

func testRace(t *testing.T, b browser) {
	s := serveFile(t, "../../examples/race.toml", 0, Options{Title: "race.toml", Paused: true})
	s.steps(1200)
	b.do(chromedp.Navigate(s.url))
	h, _ := s.frame("")
	winner := h.Standings[0]
	b.awaitText("leader", "Particle "+winner.Label+" won")
	b.awaitText("standings", fmt.Sprintf("1. %s %s %.2f s %.2f s 2.", winner.Label, winner.Kind, winner.Time, winner.BestLap))
	s.set("restart", "null")
	s.steps(700)
	b.awaitText("leader", "leads")
	b.awaitText("standings", "lap 2/2")
	b.do(chromedp.Click("#standings tr"))
	b.awaitText("picked_label", strings.TrimSuffix(b.text("leader"), " leads"))
	b.awaitColor("the leader's route is drawn", pickColor)
}

func testColorsAndPicking(t *testing.T, b browser) {
	s := serve(t, fork, Options{Paused: true})
	b.do(chromedp.Navigate(s.url))
	walker, cart := b.awaitColor("the walker is drawn", kindColors[0]), b.find(kindColors[1])
	if !(cart.y < walker.y-100) || b.find(sketch.IslandColor(1)).pixels == 0 || b.find(sketch.ClosedColor).pixels > 0 {
		t.Errorf("want the cart (%v) above the walker (%v), a tagged waypoint, and nothing closed", cart, walker)
	}
	b.do(chromedp.MouseClickXY(cart.x+3, cart.y))
	b.awaitText("picked", "Particle 5000000000 × kind <b>cart</b> status moving")
	b.awaitText("facts", "route 4 1 2")

	s.steps(5)
	b.awaitText("facts", "route 4 0 3 2")
	if door := b.awaitColor("the closed edge stands out", sketch.ClosedColor); door.x < 450 || door.y > walker.y {
		t.Errorf("the closed edge is at %v", door)
	}
	b.choose("colors", "speed")
	b.awaitText("colors_legend", "0 1.5 3")
	b.screenshot()
	b.choose("groundColors", "island")
	b.await("the tag's colour goes", func() bool { return b.find(sketch.IslandColor(1)).pixels == 0 })
	b.choose("colors", "status")
	b.awaitColor("particles show their status", sketch.StatusColor(throng.Moving))

	s.steps(400)
	b.awaitText("counts", "arrived 2 of those, gone 2")
	b.awaitText("facts", "not here")
}

func testKeysAndEdits(t *testing.T, b browser) {
	s := serve(t, yard(40), Options{Paused: true})
	b.do(chromedp.Navigate(s.url))
	b.awaitText("clock", "frame 0")
	b.do(chromedp.Click("#restart"), chromedp.KeyEvent(" "))
	b.await("Space plays", func() bool { return b.text("play") == "Pause" && s.state().Frame > 3 })
	b.do(chromedp.Click("#smooth"), chromedp.KeyEvent(" "))
	b.await("Space pauses, and leaves the box ticked", func() bool { now := s.state(); return !now.Playing && now.Smooth && now.Frame > 3 })
	b.do(chromedp.KeyEvent("R"))
	b.awaitText("clock", "frame 0,")

	b.enter("max_neighbours", "1")
	b.awaitText("hints", "No route leads from one island to another. Neighbours at 3 would join")
	b.await("the slider follows", func() bool { return b.read("max_neighbours.nextElementSibling.value") == "1" })
	b.enter("max_neighbours", "3")
	b.await("the hint's advice works", func() bool { return b.text("hints") == "" })
	if least := b.read("connect_radius.nextElementSibling.min > 0"); least != "true" {
		t.Error("the slider's left end is 0, which means automatic")
	}
	b.do(chromedp.Click("#no_radius"))
	b.await("the radius is automatic", func() bool { return s.state().AutoRadius && b.read("connect_radius.value") == "1" })
	b.do(chromedp.Click("#copy"))
	b.awaitText("edits_text", "connect_radius = 'auto' max_neighbours = 3 [path] smooth = true")
	b.screenshot()
	b.do(chromedp.Click("#close_edits"), chromedp.Click("#reset"))
	b.await("the controls are as loaded", func() bool {
		return b.read("[connect_radius.value, max_neighbours.value, smooth.checked, no_radius.checked]") == "1.5,8,false,false"
	})
}

func testAnotherViewer(t *testing.T, b browser) {
	s := serve(t, yard(40), Options{Title: "yard", Paused: true})
	b.do(chromedp.Navigate(s.url))
	wide := b.awaitColor("the target is drawn", sketch.TargetColor)
	b.do(chromedp.EmulateViewport(700, 640))
	b.await("an untouched camera fits a narrower window", func() bool { return math.Abs(b.find(sketch.TargetColor).x-0.94*436) < 3 })
	b.do(chromedp.EmulateViewport(1000, 640))
	b.await("and the first again", func() bool { return math.Abs(b.find(sketch.TargetColor).x-wide.x) < 1 })
	b.enter("speed", "-3")
	b.awaitText("error", "speed")

	address, err := url.Parse(s.url)
	must(t, err)
	port, _ := strconv.Atoi(address.Port())
	s.stop()
	b.do(chromedp.Click("#step"))
	b.awaitText("error", "run throng view again with --port "+address.Port())
	serveFile(t, "../../examples/hall.toml", port, Options{Title: "hall", Paused: true})
	b.awaitText("title", "hall")
	b.await("the hall is fitted, with its own ranges and no error", func() bool {
		return b.text("error") == "" && b.read("speed.nextElementSibling.max") == "6.5" && b.find(sketch.TargetColor).pixels > 1.5*wide.pixels
	})
}
