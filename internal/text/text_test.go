package text

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEncodings(t *testing.T) {
	const want = "name = \"Café €\"\nx = 1\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE":      unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":      unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"bare UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"bare UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE":      utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"UTF-32BE":      utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			typed := strings.ReplaceAll(want, "\n", end)
			saved, _ := e.NewEncoder().Bytes([]byte(typed))
			if got := Decode(saved); string(got) != want {
				t.Errorf("%s: decoded %q", name, got)
			}
			if got, _ := io.ReadAll(NewReader(bytes.NewReader(saved))); String(got) != typed {
				t.Errorf("%s: streamed %q", name, got)
			}
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"speed", "speed_var", "connect_radius", "fps", "file"}
	for typed, want := range map[string]string{
		"sped": "speed", "SPEED": "speed", "speed_vra": "speed_var", "radius": "connect_radius", "flie": "file", "zzzzzzz": "",
	} {
		if got, likely := Nearest(typed, known); likely != (want != "") || likely && got != want {
			t.Errorf("%s: got %q, %v", typed, got, likely)
		}
	}
}

func agreesWithStrconv(t *testing.T, s string) {
	got, used := ScanFloat([]byte(s), '.')
	if used == 0 {
		return
	}
	if want, err := strconv.ParseFloat(s[:used], 64); err != nil || math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q: got %v, want %v (%v)", s, got, want, err)
	}
}

func TestScanFloatRoundsCorrectly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		digits := strconv.FormatUint(r.Uint64()>>r.IntN(20), 10)
		point := r.IntN(len(digits) + 1)
		s := digits[:point] + "." + digits[point:] + []string{"", "", "e-3", "E+2"}[r.IntN(4)]
		if _, used := ScanFloat([]byte(s), '.'); used != len(s) {
			t.Fatalf("%q: used %d bytes", s, used)
		}
		agreesWithStrconv(t, s)
		// Halfway between two float64s.
		agreesWithStrconv(t, strconv.FormatUint(1<<52+r.Uint64N(1<<52), 10)+".5")
	}
}

func FuzzNumbers(f *testing.F) {
	for _, s := range []string{"-0", "9007199254740993", "1e400", "1,234.5", "1 234,5", ".5e", "0e99999999999"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		agreesWithStrconv(t, s)
		if n, ok := ParseFloat([]byte(s)); ok && n.Value-n.Value != 0 {
			t.Fatalf("%q gave %v", s, n)
		}
	})
}

func TestParseFloat(t *testing.T) {
	for s, want := range map[string]Number{
		"12": {Value: 12}, "+3.": {Value: 3, Mark: '.'}, "\u22121,5": {Value: -1.5, Mark: ','}, "0,125": {Value: 0.125, Mark: ','},
		"1,250": {Value: 1.25, Mark: ',', Doubtful: true}, "1234.567": {Value: 1234.567, Mark: '.'},
		"1,234.5": {Value: 1234.5, Mark: '.', Grouped: true}, "1.234.567": {Value: 1234567, Mark: ',', Grouped: true},
		"1\u202f234,5": {Value: 1234.5, Mark: ',', Grouped: true}, "1'234": {Value: 1234, Grouped: true},
	} {
		if got, ok := ParseFloat([]byte(s)); !ok || got != want {
			t.Errorf("%q: got %+v, %v", s, got, ok)
		}
	}
	for _, s := range []string{"", "-", ".", "1,", "1.10.2024", "NaN", "inf", "0x10", "1_000", "1e999", "25 mph", "1,2,3", "--1,000.5"} {
		if got, ok := ParseFloat([]byte(s)); ok {
			t.Errorf("%q: got %+v", s, got)
		}
	}
}

func TestTypedPositionsPrintAsTyped(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		centre := []int64{0, 1000, -25_000, 540_000_010}[r.IntN(4)]
		typed := float64(centre+r.Int64N(400_000)-200_000) / 100
		origin := float64(centre)/100 + r.Float64()*float64(r.IntN(2))
		offset := float32(typed - origin)
		if got, want := string(AppendOffset(nil, origin, offset)), strconv.FormatFloat(typed, 'f', -1, 64); got != want {
			t.Fatalf("%v + %v: got %s, want %s", origin, offset, got, want)
		}
	}
}

func TestOffsetsLoseNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		origin, offset := float64(r.IntN(2))*5400000.1, float32(1+r.Float64()*1000)
		if origin == 0 {
			offset = math.Float32frombits(r.Uint32N(0x7f800000))
		}
		printed := string(AppendOffset(nil, origin, offset))
		if back, err := strconv.ParseFloat(printed, 64); err != nil || float32(back-origin) != offset {
			t.Fatalf("%v + %v printed as %s", origin, offset, printed)
		}
	}
}

func TestAppendFloat(t *testing.T) {
	for v, want := range map[float64]string{
		1 << 53: "9007199254740992", 5400000.1: "5400000.1", float64(float32(0.1)): "0.1", 1048576.125: "1048576.125",
		1.0 / 3: "0.3333333333333333", -1e-30: "-1e-30", 1e300: "1e+300", -0.0001220703125: "-0.0001220703125",
	} {
		if got := string(AppendFloat([]byte("x="), v)); got != "x="+want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
