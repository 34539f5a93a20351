package read

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"

	"github.com/paulmach/osm"
	"google.golang.org/protobuf/encoding/protowire"
)

// This file reads OpenStreetMap's PBF format from its protocol buffers. The osmpbf
// package would, but it needs a C library wherever cgo is enabled. The field
// numbers are those of the format's fileformat.proto and osmformat.proto.

// The format's own limits.
const longestBlobHeader, longestBlob = 64 << 10, 32 << 20

var errBadBlock = errors.New("a block does not add up")

// A message holds the fields of a protocol buffer, by number. Varints are kept as
// their bytes, so that a packed list and a repeated field read alike.
type message [21][][]byte

func (m *message) parse(data []byte) error {
	for i := range m {
		m[i] = m[i][:0]
	}
	for len(data) > 0 {
		number, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			return errBadBlock
		}
		_, _, tagSize := protowire.ConsumeTag(data)
		value := data[tagSize:size]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if int(number) < len(m) {
			m[number] = append(m[number], value)
		}
		data = data[size:]
	}
	return nil
}

func (m *message) bytes(field int) []byte {
	if len(m[field]) == 0 {
		return nil
	}
	return m[field][0]
}

func (m *message) number(field int, otherwise int64) int64 {
	if value, size := protowire.ConsumeVarint(m.bytes(field)); size > 0 {
		return int64(value)
	}
	return otherwise
}

// list appends a field's numbers. With deltas, each is signed and adds to the last.
func (m *message) list(dst []int64, field int, deltas bool) []int64 {
	sum := int64(0)
	for _, data := range m[field] {
		for value, size := protowire.ConsumeVarint(data); size > 0; value, size = protowire.ConsumeVarint(data) {
			if data, sum = data[size:], sum+protowire.DecodeZigZag(value); !deltas {
				sum = int64(value)
			}
			dst = append(dst, sum)
		}
	}
	return dst
}

// A pbfScanner keeps its memory from one block to the next.
type pbfScanner struct {
	*source
	osmVisitor
	packed, unpacked   bytes.Buffer
	block, group, item message
	words              []string
	lists              [3][]int64
	current            osm.Way
}

func scanPBF(s *source, visit osmVisitor) error {
	p, input := &pbfScanner{source: s, osmVisitor: visit}, s.stream(visit.node == nil)
	for {
		var size uint32
		err := binary.Read(input, binary.BigEndian, &size)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = p.scanBlob(input, int64(size))
		}
		if err != nil {
			return s.damaged("PBF file", 0, err)
		}
	}
}

// readMessage parses the next so many bytes into p.block.
func (p *pbfScanner) readMessage(input io.Reader, size, limit int64) error {
	if size < 0 || size > limit {
		return errBadBlock
	}
	p.packed.Reset()
	if _, err := io.CopyN(&p.packed, input, size); err != nil {
		return err
	}
	return p.block.parse(p.packed.Bytes())
}

func (p *pbfScanner) scanBlob(input io.Reader, headerSize int64) error {
	const blobType, dataSize, requiredFeatures = 1, 3, 4
	if err := p.readMessage(input, headerSize, longestBlobHeader); err != nil {
		return err
	}
	kind := string(p.block.bytes(blobType))
	if err := p.readMessage(input, p.block.number(dataSize, -1), longestBlob); err != nil {
		return err
	}
	if err := p.unpack(); err != nil {
		return err
	}
	switch kind {
	case "OSMData":
		return p.scanBlock()
	case "OSMHeader":
		for _, feature := range p.block[requiredFeatures] {
			if name := string(feature); name != "OsmSchema-V0.6" && name != "DenseNodes" {
				return fault(p.name, 0, "save a plain extract, as osmium time-filter does", "the file needs the PBF feature %s", shown(name))
			}
		}
		return nil
	}
	return errBadBlock
}

// unpack replaces the blob in p.block with the block that it holds.
func (p *pbfScanner) unpack() error {
	const raw, zlibData = 1, 3
	if len(p.block[raw]) > 0 {
		return p.block.parse(p.block.bytes(raw))
	}
	if len(p.block[zlibData]) == 0 {
		return fault(p.name, 0, "save it again with osmium cat", "the PBF file is compressed with something other than zlib")
	}
	r, err := zlib.NewReader(bytes.NewReader(p.block.bytes(zlibData)))
	if err != nil {
		return err
	}
	p.unpacked.Reset()
	if size, err := p.unpacked.ReadFrom(io.LimitReader(r, longestBlob+1)); err != nil || size > longestBlob {
		return errBadBlock
	}
	return p.block.parse(p.unpacked.Bytes())
}

func (p *pbfScanner) scanBlock() error {
	const stringTable, groups, nodes, denseNodes, ways = 1, 2, 1, 2, 3
	fields, scan := []int{nodes, denseNodes}, p.scanNodes
	if p.way != nil {
		if err := p.item.parse(p.block.bytes(stringTable)); err != nil {
			return err
		}
		fields, scan, p.words = []int{ways}, p.scanWay, p.words[:0]
		for _, word := range p.item[1] {
			p.words = append(p.words, string(word))
		}
	}
	for _, group := range p.block[groups] {
		if err := p.group.parse(group); err != nil {
			return err
		}
		for _, field := range fields {
			for _, item := range p.group[field] {
				if err := p.item.parse(item); err != nil {
					return err
				}
				if err := scan(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// scanNodes reads dense nodes, or a single one, which has the same fields.
func (p *pbfScanner) scanNodes() error {
	const id, lat, lon, granularity, latOffset, lonOffset = 1, 8, 9, 17, 19, 20
	for i, field := range [...]int{id, lat, lon} {
		if p.lists[i] = p.item.list(p.lists[i][:0], field, true); len(p.lists[i]) != len(p.lists[0]) {
			return errBadBlock
		}
	}
	unit, south, west := p.block.number(granularity, 100), p.block.number(latOffset, 0), p.block.number(lonOffset, 0)
	for i, node := range p.lists[0] {
		if err := p.node(node, float64(west+unit*p.lists[2][i])/1e9, float64(south+unit*p.lists[1][i])/1e9); err != nil {
			return err
		}
	}
	return nil
}

func (p *pbfScanner) scanWay() error {
	const id, keys, values, refs = 1, 2, 3, 8
	for i, field := range [...]int{keys, values, refs} {
		p.lists[i] = p.item.list(p.lists[i][:0], field, field == refs)
	}
	way := &p.current
	way.ID, way.Tags, way.Nodes = osm.WayID(p.item.number(id, 0)), way.Tags[:0], way.Nodes[:0]
	if len(p.lists[0]) != len(p.lists[1]) || len(p.lists[0])+len(p.lists[2]) > longestLine {
		return errBadBlock
	}
	for i, key := range p.lists[0] {
		value := p.lists[1][i]
		if max(uint64(key), uint64(value)) >= uint64(len(p.words)) {
			return errBadBlock
		}
		way.Tags = append(way.Tags, osm.Tag{Key: p.words[key], Value: p.words[value]})
	}
	for _, ref := range p.lists[2] {
		way.Nodes = append(way.Nodes, osm.WayNode{ID: osm.NodeID(ref)})
	}
	return p.way(way)
}
