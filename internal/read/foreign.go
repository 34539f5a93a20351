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
	{"\xff\xe0\x04o5m", "OpenStreetMap in the o5m format", "convert it to .osm.pbf, with osmconvert"},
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
	{regexp.MustCompile(`^\s*<(?s:.*)<graphml`), "GraphML", exportTables},
	{regexp.MustCompile(`^\s*<(?s:.*)<osmChange`), "an OpenStreetMap change file", "apply it to an extract, with osmium apply-changes"},
	{regexp.MustCompile(`^\s*<(?s:.*)<(gpx|kml)\b`), "GPX or KML", toGeoJSON},
	{regexp.MustCompile(`^\s*<\?xml`), "XML, but not OpenStreetMap's", exportTables},
	{regexp.MustCompile(`^\s*\{(?s:.*)"type"\s*:\s*"Topology"`), "TopoJSON", toGeoJSON},
	{regexp.MustCompile(`^\s*\{(?s:.*)"elements"\s*:\s*\[`), "OpenStreetMap in JSON", "download it as XML, with [out:xml]"},
}

// dimacsStart matches the problem line of a DIMACS file, after any comments.
var dimacsStart = regexp.MustCompile(`^(\s*c\b.*[\r\n])*\s*p[ \t]+(sp|aux|edge|col|max|min)[ \t]`)

const (
	convertScan  = "convert it to PLY or XYZ, with PDAL or CloudCompare"
	exportLayer  = "export the layer as GeoJSON, or as CSV with X and Y columns"
	exportTables = "export its nodes and its edges as two CSV files"
	toGeoJSON    = "convert it to GeoJSON, with ogr2ogr or QGIS"
	exportMesh   = "export it as PLY or OBJ"
)

// refuseForeign explains a file in a format that is known, and not read.
func (s *source) refuseForeign(head []byte) error {
	file := s.name
	if dimacsStart.Match(head) && len(s.Columns) == 0 { // chosen columns can make a table of it
		return fault(file, 0, exportTables, "the file is a DIMACS graph, which is not read")
	}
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
