import { keep, recall } from "../dom/tab-storage";
import { mocks } from "../journal/network/mocks";
import { MaxMessageLength, MaxMockRules, type MockArgs, type Mocks } from "../wire.gen";

/** Changes the rules of mock_network, and returns those in force. */
export function mock({ clearAll, remove, add }: MockArgs): Mocks {
  const named = add ?? remove;
  const others = clearAll ? [] : mocks.rules.filter(({ url, method }) => url !== named?.url || method !== named.method);
  const refused = add ? others.length >= MaxMockRules : remove && others.length === mocks.rules.length;
  if (!refused) mocks.rules = add ? [add, ...others] : others;

  keep("mocks", mocks.rules);
  const fleeting = !recall("mocks");
  keep("mocks", undefined);
  const rules = mocks.rules.map((rule) => ({ ...rule, body: rule.body?.slice(0, MaxMessageLength) }));
  return { rules, refused, fleeting };
}
