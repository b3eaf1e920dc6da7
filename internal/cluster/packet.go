package cluster

import (
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"golang.org/x/crypto/chacha20poly1305"
)

// kind is what a packet is for.
type kind uint8

const (
	kindHeartbeat kind = iota // only its header counts
	kindUpdate                // changes to the sender's pages
	kindRequest               // answered by one response with the same Message
	kindResponse              // ends a request
	kindCancel                // the sender no longer wants the response to Message
)

// header starts every packet. Times are those of one node's own clock, so hubs need not agree on the time.
type header struct {
	From uint64
	// Epoch is when the sender made its end of the link, and Yours is the same for the receiver's end.
	Epoch, Yours time.Duration
	// Clock is the sender's time. Echo is the latest Clock that it has had from the receiver, and proves the packet fresh.
	Clock, Echo time.Duration
	// Sent counts the link's bytes before this packet, so a loss or a repeat shows. Received is the same for the other way.
	Sent, Received int64
	Message        uint64
	Kind           kind
	// More says that the message goes on in a later packet.
	More bool
}

// packet is one NATS message.
type packet struct {
	header
	body []byte
}

var (
	headerSize = binary.Size(header{})
	overhead   = chacha20poly1305.NonceSizeX + headerSize + chacha20poly1305.Overhead
)

// weight is what a packet adds to Sent.
func (p packet) weight() int64 {
	if p.Kind == kindHeartbeat {
		return 0
	}
	return int64(overhead + len(p.body))
}

// seal encrypts a packet so that it opens on this subject alone.
func seal(key cipher.AEAD, subject string, p packet) []byte {
	nonce := make([]byte, key.NonceSize(), overhead+len(p.body))
	_, _ = rand.Read(nonce)
	plain, _ := binary.Append(nonce[len(nonce):], binary.BigEndian, &p.header)
	return key.Seal(nonce, nonce, append(plain, p.body...), []byte(subject))
}

func open(key cipher.AEAD, subject string, sealed []byte) (p packet, err error) {
	if len(sealed) < overhead {
		return p, errors.New("too short")
	}
	nonce, rest := sealed[:key.NonceSize()], sealed[key.NonceSize():]
	plain, err := key.Open(rest[:0], nonce, rest, []byte(subject))
	if err != nil {
		return p, err
	}
	p.body = plain[headerSize:]
	_, err = binary.Decode(plain, binary.BigEndian, &p.header)
	return p, err
}
