package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/web-bridge/internal/rig"
)

// fanOutRatio compares one call on twenty simulated pages, which take 1 to 20 ms to answer, with one on the slowest.
func fanOutRatio(s *session) (float64, error) {
	hub, err := rig.StartHub(rig.HubOptions{})
	if err != nil {
		return 0, err
	}
	defer hub.Close()
	for i := 1; i <= 20; i++ {
		page, err := rig.JoinPage(s.ctx, hub.URL, rig.Frame{PageID: fmt.Sprint("p", i)})
		if err != nil {
			return 0, err
		}
		defer page.Close()
		go page.Serve(func(code string) string {
			time.Sleep(time.Duration(i) * time.Millisecond)
			return "ran " + code
		})
	}
	timeCall := func(pageID, want string) (float64, error) {
		return median(func(i int) (float64, error) {
			start := time.Now()
			reply, err := hub.OK(s.ctx, "eval_js", rig.Args{"pageId": pageID, "code": fmt.Sprint(i)})
			return millisecondsSince(start), errors.Join(err, wantIn(reply, want, fmt.Sprint("ran ", i)))
		})
	}
	alone, aloneErr := timeCall("p20", "")
	all, allErr := timeCall("*", "The same on all 20 pages")
	return all / alone, errors.Join(aloneErr, allErr)
}

// sharingCost is what a call takes through a second process, over the same call to the owner. The two take turns.
func sharingCost(pageID string) measure {
	return func(s *session) (float64, error) {
		const callsASample = 50
		owner, second, err := startSiblings()
		if err != nil {
			return 0, err
		}
		defer owner.Close()
		defer second.Close()
		ids, err := joinPages(s.ctx, owner.URL, 1)
		if err != nil {
			return 0, err
		}
		timeCalls := func(hub *rig.Hub) (_ float64, err error) {
			start := time.Now()
			for n := 0; n < callsASample && err == nil; n++ {
				reply, callErr := hub.OK(s.ctx, "eval_js", rig.Args{"pageId": pageID, "code": fmt.Sprint(n)})
				err = errors.Join(callErr, wantIn(reply, fmt.Sprint(ids[0], "=", n)))
			}
			return millisecondsSince(start) / callsASample, err
		}
		return median(func(int) (float64, error) {
			direct, directErr := timeCalls(owner)
			shared, sharedErr := timeCalls(second)
			return shared - direct, errors.Join(directErr, sharedErr)
		})
	}
}

func startSiblings() (owner, second *rig.Hub, err error) {
	if owner, err = rig.StartHub(rig.HubOptions{}); err != nil {
		return nil, nil, err
	}
	if second, err = rig.StartHub(rig.HubOptions{Home: owner.Home, Port: owner.Port}); err != nil {
		return nil, nil, errors.Join(err, owner.Close())
	}
	return owner, second, nil
}

// timeTakeover runs from the owner's death to the answer of a real page through the process that takes over.
func timeTakeover(s *session) (float64, error) {
	return median(func(int) (float64, error) {
		owner, heir, err := startSiblings()
		if err != nil {
			return 0, err
		}
		defer owner.Close()
		defer heir.Close()
		site := rig.NewSite(owner.Tag())
		defer site.Close()
		if err := chromedp.Do(s.tab, chromedp.Navigate(site.Page("/", "<title>Kept</title>"))); err != nil {
			return 0, err
		}
		id, err := heir.AwaitPage(s.ctx, site.URL)
		if err != nil {
			return 0, err
		}
		time.Sleep(300 * time.Millisecond) // A connection that has only just begun is retried more slowly.
		start := time.Now()
		owner.Kill()
		reply, err := heir.OK(s.ctx, "eval_js", rig.Args{"pageId": id, "code": "document.title"})
		return millisecondsSince(start), errors.Join(err, wantIn(reply, "Kept"))
	})
}
