// Package render draws a scene, with a legend, on the processor alone.
//
//   - A picture of the last frame: [PNG].
//   - An animation, written as it is simulated: [GIF].
//   - Size, camera and colouring: [Options].
package render
