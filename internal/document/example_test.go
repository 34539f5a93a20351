package document_test

import (
	"fmt"

	"github.com/throng-sim/throng/internal/document"
)

func Example() {
	doc, err := document.Parse("scene.toml", []byte("[travel]\nspeed = 'brisk'\n"), document.Schema{"": "fps", "travel": "speed"})
	if err != nil {
		fmt.Println(err)
		return
	}
	doc.Fail(doc.CheckKeys())
	doc.Fail(doc.Set("fps=60"))
	fmt.Println(doc.Root().Key("fps").Number(30), doc.Root().Table("travel").Key("speed").Number(1))
	fmt.Println(doc.Err())
	// Output:
	// 60 1
	// scene.toml, line 2: travel.speed is "brisk"; give a number
}
