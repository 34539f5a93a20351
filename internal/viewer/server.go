package viewer

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const longestCommand = 4096 // bytes

//go:embed page
var page embed.FS

// The system's own table of types cannot be trusted: on Windows it may call a script plain text.
var contentTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

var framePool = sync.Pool{New: func() any { return new(frame) }}

// Listen opens a port on loopback: with 0, any free one.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another --port, or 0 for any free one", err)
	}
	return listener, nil
}

// Serve plays the scene and answers requests. It returns nil when ctx ends.
func (v *Viewer) Serve(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:           guard(v.routes(ctx)),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	group.Go(func() error {
		v.play(ctx, v.loaded.FPS)
		return server.Close()
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}

// routes runs controls under the server's context, so that a page which closes
// does not cut one short.
func (v *Viewer) routes(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveAsset(w, r, "index.html") })
	mux.HandleFunc("GET /state", v.serveState)
	mux.HandleFunc("GET /edits", v.serveEdits)
	mux.HandleFunc("POST /control", func(w http.ResponseWriter, r *http.Request) { v.serveControl(ctx, w, r) })
	mux.HandleFunc("GET /page/frame", v.serveFrame)
	mux.HandleFunc("GET /page/{name}", func(w http.ResponseWriter, r *http.Request) { serveAsset(w, r, r.PathValue("name")) })
	return mux
}

func serveAsset(w http.ResponseWriter, r *http.Request, name string) {
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
	send(w, data)
}

func (v *Viewer) serveState(w http.ResponseWriter, r *http.Request) {
	v.mu.Lock()
	s, err := v.readState(r.Context(), v.run.Engine.Counts())
	v.mu.Unlock()
	var text []byte
	if err == nil {
		text, err = json.Marshal(s)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	send(w, append(text, '\n'))
}

func (v *Viewer) serveEdits(w http.ResponseWriter, _ *http.Request) {
	v.mu.Lock()
	text := v.edits()
	v.mu.Unlock()
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	send(w, []byte(text))
}

func (v *Viewer) serveControl(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	var c command
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, longestCommand))
	if err != nil || decodeStrictly(body, &c) != nil {
		http.Error(w, `the request is not one control: send JSON such as {"name": "speed", "value": 2}`, http.StatusBadRequest)
		return
	}
	if err := v.apply(ctx, c); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	v.serveState(w, r)
}

// serveFrame answers once there is something new, so a paused page costs nothing.
func (v *Viewer) serveFrame(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int {
		n, _ := strconv.Atoi(r.FormValue(name))
		return max(n, 0)
	}
	seen, wanted := number("seen"), view{number("ground"), number("particles"), r.FormValue("colors"), r.FormValue("groundColors"), -1}
	if id, err := strconv.ParseInt(r.FormValue("picked"), 10, 64); err == nil {
		wanted.picked = id
	}
	if session := r.FormValue("session"); session != "" && session != v.session {
		seen, wanted = 0, view{particles: wanted.particles, picked: -1} // it was watching another viewer
	}
	f := framePool.Get().(*frame)
	defer framePool.Put(f)
	err := v.awaitChange(r.Context(), seen)
	if err == nil {
		err = v.readFrame(r.Context(), f, wanted)
	}
	var head []byte
	if err == nil {
		head, err = f.finish()
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(head)+len(f.body)))
	send(w, head)
	send(w, f.body)
}

// send ignores a failure, which means that nobody is left to tell.
func send(w io.Writer, data []byte) { _, _ = w.Write(data) }
