package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"time"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/server"
	"example.com/web-bridge/internal/state"
	"example.com/web-bridge/internal/tools"
)

// heapFloor keeps the collector from running every few calls while the heap is small. It is never touched,
// so it takes no memory; unlike a higher GOGC, its cost does not grow with the heap.
const heapFloor = 16 << 20

// serve runs the hub until the editor or a signal ends it.
func serve(ctx context.Context, given *settings) error {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	slog.SetDefault(log)
	folder, err := state.Default()
	if err != nil {
		return err
	}
	tokens, err := tokensFor(given, folder, log)
	if err != nil {
		return err
	}
	mcp := tools.NewServer(version)
	config := server.Config{Keys: access.NewKeys(tokens), State: folder, AllowOrigins: given.allowOrigins, Log: log}
	if given.transport == "http" {
		config.MCP = mcp
	}
	hubs, err := server.New(config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", given.address())
	if err != nil {
		return fmt.Errorf("cannot listen (host from %s, port from %s): %w", given.sources["host"], given.sources["port"], err)
	}
	web := &http.Server{Handler: hubs, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	space := access.Local
	if len(tokens) > 0 {
		space = access.SpaceOf(tokens[0])
	}
	base := baseURL(listener.Addr().(*net.TCPAddr))
	address := server.AddressOf(base, space)
	log.Info("listening", "url", base, "transport", given.transport)
	fmt.Fprintf(os.Stderr, "Add this tag to a page:\n  %s\n", address.Tag)

	if given.transport == "stdio" {
		workFolder, _ := os.Getwd() // Without one, upload reads no files.
		caller := tools.Caller{Bridge: hubs.Hub(space.ID), Address: func() tools.Address { return address }, Folder: workFolder}
		return mcp.ServeStdio(ctx, os.Stdin, os.Stdout, caller)
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

// tokensFor returns the hub's tokens. Beyond loopback there must be one, and each must be strong.
func tokensFor(given *settings, folder state.Folder, log *slog.Logger) ([]string, error) {
	if access.IsLoopback(given.host) {
		return given.tokens, nil
	}
	tokens := given.tokens
	if len(tokens) == 0 {
		token, err := folder.Token()
		if err != nil {
			return nil, err
		}
		tokens = []string{token}
		log.Warn("listening beyond loopback, so a token is needed; read it from this file",
			"file", folder.Path(state.TokenFile), "host", given.host, "host_from", given.sources["host"])
	}
	for _, token := range tokens {
		if len(token) < access.MinTokenLength {
			return nil, given.invalid("token", fmt.Errorf("it needs at least %d characters, as the host %q (from %s) is beyond loopback",
				access.MinTokenLength, given.host, given.sources["host"]))
		}
	}
	return tokens, nil
}

// baseURL is how this machine reaches a listener.
func baseURL(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}
