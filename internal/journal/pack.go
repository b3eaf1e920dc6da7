package journal

import (
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// Packed is a journal as plain data. Entries name their load by its number.
type Packed struct {
	Loads map[int]packedLoad
	// Recent are the loads that are remembered by their document.
	Recent                          []int
	Lines, FirstErrors, LaterErrors []packedLine
	Requests                        []packedRequest
	LastID, Made                    int
	Cursor                          int64
}

type packedLoad struct {
	URL, Document                    string
	LastSeq, Errors, Requests, Burst int
	ErredAt                          float64
}

type packedLine struct {
	Line                    wire.LogLine
	Load, LastSeq           int
	Cursor                  int64
	FirstError, BeginsBurst bool
}

type packedRequest struct {
	Request            wire.Request
	Load, ID, Messages int
	Cursor             int64
}

// Pack returns the journal as plain data, for another hub.
func (j *Journal) Pack() Packed {
	packed := Packed{Loads: map[int]packedLoad{}, LastID: j.requests.lastID, Made: j.requests.made, Cursor: j.cursor}
	number := func(l *load) int {
		packed.Loads[l.Number] = packedLoad{
			URL: l.URL, Document: l.document,
			LastSeq: l.lastSeq, Errors: l.errors, Requests: l.requests, Burst: l.burst, ErredAt: l.erredAt,
		}
		return l.Number
	}
	pack := func(lines []*line) (all []packedLine) {
		for _, l := range lines {
			all = append(all, packedLine{
				Line: l.LogLine, Load: number(l.load), Cursor: l.cursor, LastSeq: l.lastSeq, FirstError: l.firstError, BeginsBurst: l.beginsBurst,
			})
		}
		return all
	}
	packed.Lines, packed.FirstErrors, packed.LaterErrors = pack(j.lines), pack(j.firstErrors), pack(j.laterErrors)
	for _, l := range j.loads {
		packed.Recent = append(packed.Recent, number(l))
	}
	for _, r := range j.requests.kept {
		packed.Requests = append(packed.Requests, packedRequest{Request: r.Request, Load: number(r.load), ID: r.id, Cursor: r.cursor, Messages: r.messages})
	}
	return packed
}

// Unpack is the inverse of Pack.
func (packed Packed) Unpack() Journal {
	j := Journal{cursor: packed.Cursor, requests: requestLog{lastID: packed.LastID, made: packed.Made, byKey: map[requestKey]*request{}}}
	loads := map[int]*load{}
	for number, l := range packed.Loads {
		loads[number] = &load{
			Load: pages.Load{Number: number, URL: l.URL}, document: l.Document,
			lastSeq: l.LastSeq, errors: l.Errors, requests: l.Requests, burst: l.Burst, erredAt: l.ErredAt,
		}
	}
	unpack := func(lines []packedLine) (all []*line) {
		for _, l := range lines {
			kept := &line{LogLine: l.Line, load: loads[l.Load], cursor: l.Cursor, lastSeq: l.LastSeq, firstError: l.FirstError, beginsBurst: l.BeginsBurst}
			j.account(kept, 1)
			all = append(all, kept)
		}
		return all
	}
	j.lines, j.firstErrors, j.laterErrors = unpack(packed.Lines), unpack(packed.FirstErrors), unpack(packed.LaterErrors)
	for _, number := range packed.Recent {
		j.loads = append(j.loads, loads[number])
	}
	for _, r := range packed.Requests {
		kept := &request{Request: r.Request, load: loads[r.Load], id: r.ID, cursor: r.Cursor, messages: r.Messages}
		j.requests.kept, j.requests.byKey[kept.key()] = append(j.requests.kept, kept), kept
		j.requests.bytes += kept.size()
	}
	j.bytes += j.requests.bytes
	return j
}
