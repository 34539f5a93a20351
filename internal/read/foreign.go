package read

import (
	"bytes"
	"regexp"
)

// foreign lists files that are often offered in place of one that can be read,
// by how they start.
var foreign = []struct{ start, what, mend string }{
	{"PK\x03\x04", "a zip archive or a spreadsheet", "unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook", "save it as CSV"},
	{"LASF", "a LAS or LAZ scan", convertScan},
	{"ASTM-E57", "an E57 scan", convertScan},
	{"# .PCD", "a PCD scan", convertScan},
	{"SQLite format", "a GeoPackage or another database", exportLayer},
	{"\x00\x00\x27\x0a", "a shapefile", exportLayer},
	{"<?xml", "XML", "export its points, and any edges, as CSV"},
	{"#usda", "a USD stage", exportMesh},
	{"version https://git-lfs", "a Git LFS pointer", "run git lfs pull"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it, or use gzip"},
	{"\xfd7zXZ", "compressed with xz", "unpack it, or use gzip"},
	{"\x1f\x8b", "compressed twice", "unpack it once"},
}

// foreignText lists those with rows of numbers, which could pass for a table.
var foreignText = []struct {
	start      *regexp.Regexp
	what, mend string
}{
	{regexp.MustCompile(`^C?N?OFF\s+(#.*\s+)*\d+ +\d+ +\d+\s`), "an OFF mesh", exportMesh},
	{regexp.MustCompile(`^solid.*\s+facet normal`), "an STL mesh", exportMesh},
	{regexp.MustCompile(`^(?i)ncols\s+\d+\s+nrows`), "an Esri raster", "convert it to points, with gdal_translate -of XYZ"},
}

const (
	convertScan = "convert it to PLY or XYZ, with PDAL or CloudCompare"
	exportLayer = "export the layer as CSV, with X and Y columns"
	exportMesh  = "export it as PLY or OBJ"
)

// refuseForeign explains a file in a format that is known, and not read.
func refuseForeign(file string, head []byte) error {
	for _, f := range foreign {
		if bytes.HasPrefix(head, []byte(f.start)) {
			return fault(file, 0, f.mend, "the file is %s", f.what)
		}
	}
	for _, f := range foreignText {
		if f.start.Match(head) {
			return fault(file, 0, f.mend, "the file is %s", f.what)
		}
	}
	return nil
}
