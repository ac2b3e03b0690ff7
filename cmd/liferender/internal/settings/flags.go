package settings

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
)

// ErrHelp and ErrVersion are returned when the flags ask for those instead.
var (
	ErrHelp    = pflag.ErrHelp
	ErrVersion = errors.New("version requested")
)

// ParseFlags reads a command's arguments, apart from the command's name. The
// one argument that is no flag is the SEED, or a card's TEXT.
func ParseFlags(c Command, args []string) (Values, error) {
	v := Values{}
	flags := pflag.NewFlagSet("liferender", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Usage = func() {}
	version := flags.Bool("version", false, "")
	for _, s := range Of(c) {
		if flag := flags.VarPF(flagValue{s, v}, s.Name, s.Short, ""); s.Kind == Switch {
			flag.NoOptDefVal = "true"
		}
	}
	if err := checkSlips(flags, args); err != nil {
		return nil, err
	}
	var unknown *pflag.NotExistError
	switch err := flags.Parse(args); {
	case errors.Is(err, ErrHelp):
		return nil, err
	case errors.As(err, &unknown):
		return nil, unknownFlag(c, unknown)
	case err != nil:
		return nil, fault.Errorf("", "%v; see --help", err)
	case *version:
		return nil, ErrVersion
	}
	return v, v.takeArguments(c, flags.Args())
}

// flagValue stores a flag as typed.
type flagValue struct {
	setting Setting
	values  Values
}

func (f flagValue) String() string { return f.values.Get(f.setting.Name) }
func (f flagValue) Type() string   { return f.setting.Arg }

func (f flagValue) Set(value string) error {
	name := f.setting.Name
	if !f.setting.Repeats {
		if f.values.Has(name) && f.values.Get(name) != value && f.setting.Kind != Switch {
			f.values[overruled] = append(f.values[overruled], name)
		}
		delete(f.values, name)
	}
	if on, err := truth(value); f.setting.Kind == Switch && err == nil {
		value = strconv.FormatBool(on)
	}
	f.values[name] = append(f.values[name], value)
	return nil
}

// checkSlips catches what pflag would accept as something else: it reads -out
// as -o ut, ignores -test.x, and takes a flag for the value of the one before.
func checkSlips(flags *pflag.FlagSet, args []string) error {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		name, _, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		flag := flags.Lookup(name)
		switch {
		case !strings.HasPrefix(arg, "-") || name == "":
			continue
		case strings.HasPrefix(arg, "--"):
		case len(name) == 1:
			flag = flags.ShorthandLookup(name)
		case name == "help":
			return ErrHelp
		case flag != nil:
			return fault.Errorf("", "%s needs two dashes: --%s", arg, name)
		case strings.HasPrefix("output", name) || strings.HasPrefix(name, "test."):
			return fault.Errorf("", "there is no flag %s; the output is -o PATH", arg)
		case name == "qo":
			flag = flags.Lookup("output")
		}
		if flag == nil || joined || flag.NoOptDefVal != "" {
			continue
		}
		if i++; i < len(args) {
			next, _, _ := strings.Cut(args[i], "=")
			if next == "-o" || strings.HasPrefix(next, "--") && flags.Lookup(next[2:]) != nil {
				return fault.Errorf(flag.Name, "needs a value, but is followed by %s; write --%s=%s if that is the value", args[i], flag.Name, args[i])
			}
		}
	}
	return nil
}

func unknownFlag(c Command, err *pflag.NotExistError) error {
	if shorts := err.GetSpecifiedShortnames(); shorts != "" {
		return fault.Errorf("", "there is no flag -%s; see --help", shorts)
	}
	name := err.GetSpecifiedName()
	if _, ok := Find(name); ok {
		return fault.Errorf(name, "does not go with this command; see its --help")
	}
	if near, ok := suggest.Nearest(name, names(Of(c))); ok {
		return fault.Errorf("", "there is no flag --%s; did you mean --%s?", name, near)
	}
	return fault.Errorf("", "there is no flag --%s; see --help", name)
}

func (v Values) takeArguments(c Command, args []string) error {
	name, hint := "seed", "a switch takes no value, and a name with spaces needs quotes"
	if c&Card != 0 {
		name, hint = "text", "put the whole message in quotes"
	}
	switch {
	case len(args) == 0:
		return nil
	case c == Render && len(args) > 1 && isCommand(args[0]):
		return fault.Errorf("", "put the command before the flags: liferender %s ...", args[0])
	case c == Studio || v.Has(name):
		return fault.Errorf("", "unexpected argument %q; %s", args[0], hint)
	case len(args) > 1:
		return fault.Errorf("", "unexpected argument %q after %q; %s", args[1], args[0], hint)
	}
	v.Set(name, args[0])
	return nil
}
