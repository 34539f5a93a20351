// Package viewer runs a scene in real time, and serves a page that shows and
// controls it. The page is in the binary: nothing is read from disk or a network.
//
//   - Start a scene: [New].
//   - Serve it on loopback until the context ends: [Listen], [Viewer.Serve].
//
// docs/pictures.md lists the routes and the controls.
package viewer
