// Command crowd writes the AVX2 and AVX-512 kernels of package crowd or, with
// -steering, those of package steering, which feeds it.
//
// Each kernel does what its Go twin of the same name does, one operation for
// one, so that the bits agree. The twins have the explanations.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

// asm collects the output.
var asm = build.NewContext()

func main() {
	set := flag.NewFlagSet("crowd", flag.ExitOnError)
	flags := build.NewFlags(set)
	steering := set.Bool("steering", false, "write the kernels of package steering")
	_ = set.Parse(os.Args[1:]) // it exits on an error

	asm.ConstraintExpr("amd64,!purego")
	for _, g := range []*gen{{suffix: "AVX2", width: 8}, {suffix: "AVX512", width: 16}} {
		if *steering {
			g.prefer()
			g.walk()
			continue
		}
		g.locate()
		g.load()
		g.fit()
		g.search()
		g.bend()
		g.solve()
		g.restrain()
		g.gather()
		g.unusual()
		g.turn()
		g.pace()
		g.move()
	}
	file, err := asm.Result()
	if err != nil {
		log.Fatal(err)
	}
	file.Includes = append(file.Includes, "go_asm.h")
	os.Exit(build.Main(flags.Config(), asm))
}
