import "./page/builtins";
