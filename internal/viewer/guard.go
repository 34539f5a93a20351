package viewer

import (
	"net/http"
	"net/url"
	"strings"
)

// guard keeps other sites out. Any page in the user's browser can send requests
// to loopback, or point a name of its own at it.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		switch {
		case !loopbackName(r.Host):
			http.Error(w, "the viewer refuses this host name: open it as 127.0.0.1 or localhost", http.StatusForbidden)
		case !sameOrigin(r):
			http.Error(w, "the viewer refuses requests from other sites: open its own page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// loopbackName allows any port, since a tunnel may change it.
func loopbackName(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "127.0.0.1" || name == "localhost" || name == "::1"
}

// sameOrigin allows the viewer's own page, a link to it, and programs, which send neither header.
func sameOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return false
	}
	site := r.Header.Get("Sec-Fetch-Site")
	link := r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	return site == "" || site == "none" || site == "same-origin" || link
}
