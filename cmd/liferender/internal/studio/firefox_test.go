package studio

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
)

// A firefox is a driver that speaks Marionette: WebDriver's commands as JSON,
// each after its length and a colon.
type firefox struct {
	conn net.Conn
	in   *bufio.Reader
}

// openFirefox starts a headless browser, which can look up no host.
func openFirefox(t *testing.T) *tab {
	program, profile := testenv.Program(t, "firefox-esr"), t.TempDir()
	b := &tab{t: t, downloads: t.TempDir()}
	b.server, b.address = host(t)
	var preferences strings.Builder
	for name, value := range map[string]string{
		"marionette.port": "0", "browser.download.folderList": "2", "browser.download.dir": strconv.Quote(b.downloads),
		"browser.download.alwaysOpenPanel": "false", "network.dns.disabled": "true",
	} {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, value)
	}
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	check(t, cmd.Start())
	f := new(firefox)
	t.Cleanup(func() {
		// Killed, it would leave children that go on writing to the profile.
		if f.conn == nil || f.call("Marionette:Quit", struct{}{}, nil) != nil {
			_ = cmd.Process.Kill() // it may have gone
		}
		_ = cmd.Wait() // how it ends is of no account
	})

	var port []byte
	for deadline := time.Now().Add(time.Minute); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Now().After(deadline) {
			t.Fatal("Firefox does not start")
		}
	}
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	check(t, err)
	f.conn, f.in, b.driver = conn, bufio.NewReader(conn), f
	_, err = f.read() // its greeting
	check(t, errors.Join(err, conn.SetDeadline(time.Now().Add(5*time.Minute)), f.call("WebDriver:NewSession", struct{}{}, nil)))
	return b
}

func (f *firefox) read() ([]byte, error) {
	var size int
	if _, err := fmt.Fscanf(f.in, "%d:", &size); err != nil {
		return nil, err
	}
	message := make([]byte, size)
	_, err := io.ReadFull(f.in, message)
	return message, err
}

// call runs a command, and decodes its value into result unless that is nil.
func (f *firefox) call(command string, parameters, result any) error {
	request, err := json.Marshal([]any{0, 1, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.read()
	var failure *struct{ Message string }
	if err := errors.Join(err, json.Unmarshal(message, &[]any{new(int), new(int), &failure, &struct{ Value any }{result}})); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return nil
}

func (f *firefox) evaluate(expression string) ([]byte, error) {
	var value json.RawMessage
	err := f.call("WebDriver:ExecuteScript", map[string]string{"script": "return " + expression}, &value)
	return value, err
}

func (f *firefox) navigate(url string) error {
	return f.call("WebDriver:Navigate", map[string]string{"url": url}, nil)
}

func (f *firefox) click(selector string) error {
	var found map[string]string
	err := f.call("WebDriver:FindElement", map[string]string{"using": "css selector", "value": selector}, &found)
	for _, id := range found {
		err = f.call("WebDriver:ElementClick", map[string]string{"id": id}, nil)
	}
	return err
}

func (f *firefox) keys(text string) error {
	var presses []map[string]string
	for _, key := range text {
		presses = append(presses, map[string]string{"type": "keyDown", "value": string(key)}, map[string]string{"type": "keyUp", "value": string(key)})
	}
	type keyboard struct {
		Type    string              `json:"type"`
		ID      string              `json:"id"`
		Actions []map[string]string `json:"actions"`
	}
	return f.call("WebDriver:PerformActions", map[string][]keyboard{"actions": {{"key", "keyboard", presses}}}, nil)
}
