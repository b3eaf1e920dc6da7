import assert from "node:assert/strict";
import { test } from "node:test";
import { seededPicker } from "../../test/random";
import { maskText } from "./mask";

/** A text, and what it becomes if it holds a secret. */
const known: [string, string?][] = [
  ['{"token":null,"hasPassword":true,"tokenCount":3}'],
  ['{"error":"Invalid token: expired"}'],
  ['{"blog":"https://x.com","email":"a@b.c","api":"http://x:3000?to=a@b.c","secretary":"Ann"}'],
  ['{"pw":"x","newPass":"x","bypass":"on"}', '{"pw":"***","newPass":"***","bypass":"on"}'],
  ['{"form":"password=x","cookies":"a=1; session_id=x"}', '{"form":"password=***","cookies":"a=1; session_id=***"}'],
  ["at f (/a?token=x:1:20)\nat /b?token=x:3:4", "at f (/a?token=***:1:20)\nat /b?token=***:3:4"],
  ['{"errors":{"password":["is too short","must contain a digit"]}}'],
  ['{"password":["is too short","x"],"token":"it must be"}', '{"password":"***","token":"***"}'],
  ['{"password": 1234, "next": 1}', '{"password": "***", "next": 1}'],
  ['{"credentials":{"user":"a","key":"}"},"b":2}', '{"credentials":"***","b":2}'],
  ['{"name":"password","value":"x"}', '{"name":"password","value":"***"}'],
  ['mutation { login(user: "a", password: "x") }', 'mutation { login(user: "a", password: "***") }'],
  ["<user>a</user><s:Password>x y</s:Password>", "<user>a</user><s:Password>***</s:Password>"],
  ['<input name="csrf_token" value="x">', '<input name="csrf_token" value="***">'],
  ["CONNECT\nlogin:a\npasscode:x\n\n", "CONNECT\nlogin:a\npasscode:***\n\n"],
  ["user%5Bpassword%5D=it's&next=%2Fa%3Ftoken%3Dx&to=%2Fa%3Fb%3Dc", "user%5Bpassword%5D=***&next=***&to=%2Fa%3Fb%3Dc"],
  ["/maps?key=0123456789abcdefghij&code=fr", "/maps?key=***&code=fr"],
  ['["Bearer abcdefgh","eyJhbGciOiJIUzI1NiJ9.e30.abc"]', '["Bearer ***","***"]'],
  ["/a?t=eyJhbGciOiJIUzI1NiJ9.e30.abc#eyJhbGciOiJIUzI1NiJ9.e30.abc", "/a?t=***#***"],
  ["password: two words", "password: ***"],
  ["signing in with password: sunshine", "signing in with password: ***"],
  ["got token: a1b2 from the server", "got token: *** from the server"],
  ["using API key: sk-123", "using API key: ***"],
  ["sent Authorization: Basic YTpi", "sent Authorization: ***"],
  ["Basic YWRhOmh1bnRlcjI= and Basic information", "Basic *** and Basic information"],
  ["theme=dark; connect.sid=s%3Aabcdefgh", "theme=dark; connect.sid=***"],
  ['{"card":{"number":"4242 4242 4242 4242"},"cardCvv":"123"}', '{"card":{"number":"***"},"cardCvv":"***"}'],
  [
    "card.number=4242&tokens.access=x&pass1=x&apiKeys%5B%5D=x",
    "card.number=***&tokens.access=***&pass1=***&apiKeys%5B%5D=***",
  ],
  [
    '{"tokens":{"access":"x"},"apiKeys":["x"],"recoveryCodes":["x"]}',
    '{"tokens":"***","apiKeys":"***","recoveryCodes":"***"}',
  ],
  ["x-auth-key: x", "x-auth-key: ***"],
  ['{"tokens":12,"maxTokens":5,"number":"20240117","key":"name","statusCode":200}'],
  ["auth: the user signed in"],
  ["Wrong password: try again, at http://auth:8080/token:3:4"],
];

test("known texts lose their secrets and nothing else", () => {
  for (const [given, want = given] of known) assert.equal(maskText(given), want);
});

const pick = seededPicker(1);

// Only secrets hold a Z.
const text = (letter: string) =>
  Array.from({ length: 4 }, () => pick(letter, letter, '"', "\\", "}", ",", "\n", "'")).join("");
const secret = () => pick<unknown>(`${text("Z")}Z`, [text("Z")], { part: text("Z") });

function documentOf(depth: number): unknown {
  const inner = () => (depth ? documentOf(depth - 1) : text("a"));
  return pick<() => unknown>(
    () => ({ user: text("a"), [pick("password", "accessToken", "api_key")]: secret(), more: inner() }),
    () => [inner(), inner()],
    () => ({ payload: JSON.stringify(inner()) }),
  )();
}

test("a random document leaks nothing wherever it is cut, and stays JSON when it is whole", () => {
  for (let round = 0; round < 150; round++) {
    const whole = JSON.stringify({ all: documentOf(2), last: "kept" }, null, pick(0, 2));
    for (let end = 1; end <= whole.length; end++) assert.doesNotMatch(maskText(whole.slice(0, end)), /Z/);
    assert.equal(JSON.parse(maskText(whole)).last, "kept");
  }
});

test("long runs of any piece of syntax are masked without a stall or a stack overflow", () => {
  const pieces = [
    "a",
    "token",
    "token:",
    "x token: ",
    '"pw":',
    "\\",
    " ",
    "=",
    "a=%253D",
    "%25",
    "//a:",
    "eyJ",
    "\r\n",
    "<pw>",
    "a>",
    "number1",
    ":1",
  ];
  for (const piece of pieces) {
    for (const start of ["", "token=", '"token":']) assert.ok(maskText(start + piece.repeat(50_000)).length);
  }
});
