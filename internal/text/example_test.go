package text_test

import (
	"fmt"

	"github.com/throng-sim/throng/internal/text"
)

func Example() {
	fmt.Println(text.Nearest("conect_radius", []string{"file", "connect_radius"}))

	origin, offset := 5400000.0, float32(12.1)
	fmt.Printf("%.9f %s\n", origin+float64(offset), text.AppendOffset(nil, origin, offset))
	// Output:
	// connect_radius true
	// 5400012.100000381 5400012.1
}
