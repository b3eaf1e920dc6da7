package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/site"
)

type openOptions struct {
	site.ProxyOptions
	lan, noBrowser bool
}

func openCommand(given *settings) *cobra.Command {
	var options openOptions
	cmd := &cobra.Command{
		Use:   "open [DIR | FILE | URL]",
		Short: "Serve a folder, or proxy a running site, with the tag added",
		Long: "Serve a folder, or proxy a running site, with the tag added. With no argument, serve a demo page.\n" +
			"It joins the hub on --port or starts one, prints the site's address, and runs until you end it.",
		Example: "  web-bridge open\n  web-bridge open ./dist\n  web-bridge open http://localhost:5173 --lan",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return open(cmd.Context(), given, options, args) },
	}
	cmd.Flags().Uint16Var(&options.Port, "site-port", 0, "the site's own port; by default a free one")
	cmd.Flags().BoolVar(&options.lan, "lan", false, "let in devices on your network that have the link, and print it as a QR code")
	cmd.Flags().BoolVar(&options.KeepHost, "keep-host", false, "tell a running site the new address, so that the absolute links it builds stay there")
	cmd.Flags().BoolVar(&options.noBrowser, "no-browser", false, "do not open a browser")
	return cmd
}

func open(ctx context.Context, given *settings, options openOptions, args []string) (err error) {
	var gate access.Site
	var network []string
	listenOn := "127.0.0.1"
	if options.lan {
		if network, err = site.NetworkAddresses(); err != nil {
			return err
		}
		listenOn, gate.Secret = "0.0.0.0", rand.Text()
	}
	// The hub comes first, so that an address which names it is found out.
	member, err := joinHub(given)
	if err != nil {
		return err
	}
	defer member.Close()
	if _, err := member.Hub().List(ctx); err != nil {
		if failure, ok := errors.AsType[*pages.Error](err); ok {
			err = errors.New(failure.Detail)
		}
		return fmt.Errorf("cannot use the hub (port from %s): %w", given.sources["port"], err)
	}
	content, err := contentFor(ctx, args, given, options)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(listenOn, strconv.Itoa(int(options.Port))))
	if err != nil {
		return given.invalid("site-port", fmt.Errorf("%w. The site needs a port to itself: choose another, or give none", err))
	}
	gate.Port = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	web := &http.Server{Handler: site.Handler(content, gate, member.Relay), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	fmt.Fprintf(os.Stderr, "Serving %s. Press Ctrl+C to stop.\n", content.Description)
	local := content.Link(content.HostName, gate)
	if options.lan {
		err = printLANLinks(content, gate, network)
	} else {
		_, err = fmt.Println(local)
	}
	if err != nil {
		return err
	}
	if !options.noBrowser {
		go showInBrowser(local) // Some browsers do not return until they are closed.
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

var hostAndPort = regexp.MustCompile(`^([\w.-]+|\[[\da-fA-F:]+\]):\d+([/?#]|$)`)

func contentFor(ctx context.Context, args []string, given *settings, options openOptions) (site.Content, error) {
	if len(args) == 0 {
		if given.sources["port"] == "the default" || given.port == 0 {
			return site.Demo(""), nil
		}
		return site.Demo(fmt.Sprint(" --port ", given.port)), nil
	}
	target := args[0]
	if _, err := os.Stat(target); err != nil && hostAndPort.MatchString(target) {
		target = "http://" + target
	}
	switch {
	case target == "": // An unset shell variable must not serve the working folder.
		return site.Content{}, errors.New("the argument is empty. Give a folder, a file or an address, or nothing for the demo")
	case strings.Contains(target, "://"):
		return site.Proxy(ctx, target, options.ProxyOptions)
	}
	return site.Folder(target)
}

// printLANLinks prints the link for the first of this machine's addresses, also as a QR code, and names the others.
func printLANLinks(content site.Content, gate access.Site, addresses []string) error {
	link := content.Link(addresses[0], gate)
	terminal, err := os.Stderr.Stat()
	colour := err == nil && terminal.Mode()&os.ModeCharDevice != 0 && os.Getenv("NO_COLOR") == ""
	code, err := site.QRCode(link, colour)
	if err != nil {
		return fmt.Errorf("the link does not fit in a QR code, so give a shorter address: %w", err)
	}
	fmt.Fprintf(os.Stderr, "%sScan this with a device on the same network. Whoever has the link gets in, until you stop this.\n", code)
	for _, address := range addresses[1:] {
		fmt.Fprintln(os.Stderr, "From another of this machine's networks:", content.Link(address, gate))
	}
	_, err = fmt.Println(link)
	return err
}

func showInBrowser(link string) {
	browser.Stdout, browser.Stderr = nil, nil // Standard output has the address alone.
	if err := browser.OpenURL(link); err != nil {
		fmt.Fprintf(os.Stderr, "Open that address in a browser; none could be started from here (%v).\n", err)
	}
}
