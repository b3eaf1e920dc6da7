package tools

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainTimeout is how long calls may run on after the input has closed, as when requests are piped in.
const drainTimeout = time.Second

// ServeStdio serves one editor until its input ends or the context does.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer, caller Caller) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	transport := &stdio{session: session{caller, ctx}, in: bufio.NewReaderSize(in, 64<<10), out: out}
	session, err := s.mcp.Connect(withSession(ctx, caller), transport, nil)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- session.Wait() }()
	select {
	case err = <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

// stdio is newline-delimited JSON-RPC. Unlike the SDK's own, it answers a bad line with an error and goes on:
// the end of this session is the end of a hub that other editors may share.
type stdio struct {
	session
	in *bufio.Reader
	// Once the editor has initialized, plain calls skip the SDK. cancels has those in flight, by id.
	initialized bool
	cancels     sync.Map
	// unanswered counts the calls read and not yet replied to.
	unanswered atomic.Int64

	writing sync.Mutex
	out     io.Writer
}

var errLineTooLong = fmt.Errorf("the line is over the limit of %d bytes", MaxMessageBytes)

func (s *stdio) Connect(context.Context) (mcp.Connection, error) { return s, nil }
func (s *stdio) SessionID() string                               { return "" }
func (s *stdio) Close() error                                    { return nil }

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, err := s.readLine()
		if errors.Is(err, errLineTooLong) {
			s.reject(line, jsonrpc.CodeInvalidRequest, err)
			continue
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
			if err != nil {
				s.drain()
				return nil, err
			}
			continue
		}
		if s.initialized {
			if call, isPlain := plainCallOf(line); isPlain {
				s.start(call)
				continue
			}
		}
		message, code, err := decodeMessage(line)
		if err != nil {
			s.reject(line, code, err)
			continue
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			s.unanswered.Add(1)
		} else if ok {
			s.overhear(request)
		}
		return message, nil
	}
}

// readLine returns the next line. Of one that is too long it keeps only the start.
func (s *stdio) readLine() (line []byte, err error) {
	for {
		part, err := s.in.ReadSlice('\n')
		if len(line) <= MaxMessageBytes {
			line = append(line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(line) > MaxMessageBytes {
			return line, errLineTooLong
		}
		return line, err
	}
}

func decodeMessage(line []byte) (jsonrpc.Message, int64, error) {
	if !json.Valid(line) {
		return nil, jsonrpc.CodeParseError, errors.New("the line is not valid JSON")
	}
	if line[0] == '[' {
		return nil, jsonrpc.CodeInvalidRequest, errors.New("batches are not supported: send one message a line")
	}
	message, err := jsonrpc.DecodeMessage(line)
	return message, jsonrpc.CodeInvalidRequest, err
}

// reject answers a bad line, by its id if that can be read, so that the editor does not wait for ever.
func (s *stdio) reject(line []byte, code int64, cause error) {
	reply, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": leadingID(line), "error": jsonrpc.Error{Code: code, Message: cause.Error()}})
	_ = s.writeLine(reply)
}

// leadingID returns the id of a message that may be cut off or broken after it, or nil.
func leadingID(line []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	for {
		var value any
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		switch value.(type) {
		case string, json.Number:
			if key == "id" {
				return value
			}
		}
	}
}

func (s *stdio) drain() {
	for patience := time.Now().Add(drainTimeout); s.unanswered.Load() > 0 && time.Now().Before(patience); {
		time.Sleep(time.Millisecond)
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	if _, ok := message.(*jsonrpc.Response); ok {
		defer s.unanswered.Add(-1)
	}
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return s.writeLine(data)
}

func (s *stdio) writeLine(data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(append(data, '\n'))
	return err
}
