package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// stageArea is the part of the window that shows only the scene.
var stageArea = image.Rect(0, 60, 730, 600)

// A browser is headless Chromium with one page.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, url string) browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	// Chromium's children may write here after it ends, which t.TempDir would call a failure.
	profile, err := os.MkdirTemp("", "throng-chromium")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(profile) })
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.UserDataDir(profile), chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.Flag("use-angle", "swiftshader-webgl"), chromedp.StartTimeout(time.Minute),
	}
	for _, flag := range []string{
		"headless", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-dev-shm-usage", "enable-unsafe-swiftshader",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(1000, 640), chromedp.Navigate(url))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

func (b browser) read(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(b.t, err)
	return text
}

func (b browser) text(id string) string {
	return b.read(fmt.Sprintf("document.getElementById(%q).textContent", id))
}

// enter types over a number, as a user would.
func (b browser) enter(id, value string) {
	b.read(fmt.Sprintf("(box => (box.focus(), box.select()))(document.getElementById(%q))", id))
	b.do(chromedp.KeyEvent(value + "\r"))
}

func (b browser) await(what string, happened func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain until %s; the page's error is %q", what, b.text("error"))
		}
	}
}

// screenshot also saves a copy, which go test -artifacts keeps.
func (b browser) screenshot() image.Image {
	b.t.Helper()
	file, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(b.t.ArtifactDir(), "viewer.png"), file, 0o600))
	picture, err := png.Decode(bytes.NewReader(file))
	must(b.t, err)
	return picture
}

// A patch is all the pixels of one colour on the stage, and their middle.
type patch struct{ pixels, x, y float64 }

func (b browser) find(color sketch.Color) patch {
	var p patch
	picture := b.screenshot()
	near := func(level uint32, want uint8) bool { return math.Abs(float64(level>>8)-float64(want)) < 12 }
	for y := stageArea.Min.Y; y < stageArea.Max.Y; y++ {
		for x := stageArea.Min.X; x < stageArea.Max.X; x++ {
			if red, green, blue, _ := picture.At(x, y).RGBA(); near(red, color[0]) && near(green, color[1]) && near(blue, color[2]) {
				p = patch{p.pixels + 1, p.x + float64(x), p.y + float64(y)}
			}
		}
	}
	return patch{p.pixels, p.x / p.pixels, p.y / p.pixels}
}

func TestInChromium(t *testing.T) {
	const title = `<img src=x> & <b>yard</b>`
	s := serve(t, yard(40), Options{Title: title, Paused: true})
	b := openBrowser(t, s.url)
	moving, amber := sketch.StatusColor(throng.Moving), sketch.Color{0xff, 0xb0, 0}

	var start patch
	b.await("particles are drawn", func() bool { start = b.find(moving); return start.pixels > 300 })
	if got := b.text("title"); got != title {
		t.Errorf("the title is %q, want %q", got, title)
	}

	b.do(chromedp.Click("#play"))
	b.await("the crowd moves right", func() bool { return b.find(moving).x > start.x+10 })
	b.do(chromedp.Click("#play"))
	b.await("it pauses", func() bool { return b.text("play") == "Play" })
	b.do(chromedp.Click("#restart"), chromedp.Click("#step"))
	b.await("it is at frame 1", func() bool { return b.text("clock") == "frame 1, 0.03 s" })

	b.enter("speed", "2")
	b.await("the speed is 2", func() bool { return s.state().Speed == 2 })
	b.enter("speed", "-3")
	_, refusal := s.ask("POST", "/control", `{"name": "speed", "value": -3}`)
	b.await("a bad speed is refused and put back", func() bool {
		return b.text("error")+"\n" == refusal && b.read(`document.getElementById("speed").value`) == "2"
	})

	ring := b.find(sketch.TargetColor)
	b.do(chromedp.DragAndDropXY(ring.x, ring.y, start.x, ring.y-130))
	b.await("the target moves", func() bool {
		at, now := s.state().Targets[0][0], b.find(sketch.TargetColor)
		return at[0] > west && at[0] < west+4 && at[1] == 7 && at[2] < -4.5 && math.Hypot(now.x-start.x, now.y-(ring.y-130)) < 3
	})
	b.await("the paths turn to it", func() bool { return b.find(amber).x < start.x+60 })
	b.do(chromedp.Click("#show_paths"))
	b.await("the paths are hidden", func() bool { return b.find(amber).pixels == 0 })

	before := b.find(moving)
	b.do(chromedp.DragAndDropXY(650, 560, 400, 460))
	b.await("the camera orbits", func() bool { now := b.find(moving); return math.Hypot(now.x-before.x, now.y-before.y) > 50 })

	b.do(chromedp.Click("#top"))
	b.await("it looks from above again", func() bool { return math.Abs(b.find(moving).x-before.x) < 1 })
	b.do(
		chromedp.MouseEvent(chromedp.MousePressed, 400, 300, chromedp.ButtonRight),
		chromedp.MouseEvent(chromedp.MouseMoved, 480, 300, chromedp.ButtonRight),
		chromedp.MouseEvent(chromedp.MouseReleased, 480, 300, chromedp.ButtonRight))
	b.await("the camera pans", func() bool { return math.Abs(b.find(moving).x-before.x-80) < 1 })
	b.read(`document.getElementById("marks").dispatchEvent(new WheelEvent("wheel", {deltaY: 400, clientX: 600, clientY: 300}))`)
	b.await("the camera zooms out about the pointer", func() bool { return b.find(moving).x > before.x+180 })

	b.enter("connect_radius", "0.5")
	b.await("stuck particles stand out", func() bool { return b.find(sketch.StatusColor(throng.NoPath)).pixels > 300 })
}
