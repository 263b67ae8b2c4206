import { type ReactNode, useEffect } from "react";
import type { Language } from "../../stores/settings.js";
import { browserLanguage, InLanguage } from "../shared/language.js";
import { mount } from "../shared/mount.js";
import { Counter } from "./counter.js";
import { savedDevice } from "./device.js";
import { receiveMovedQueue } from "./move.js";
import { keepPageCopy } from "./page-copy.js";
import { PairPage } from "./pair-page.js";
import { queued } from "./queue.js";
import { announce, read, useStorage } from "./storage.js";
import "./ground.css";
import "./panels.css";
import "./keypad.css";
import "./dialogs.css";

function App(): ReactNode {
  useStorage();
  const device = savedDevice();
  const scanned = location.hash.slice(1);
  const isPaired = Boolean(device?.token);
  // A bookmark made after pairing must not hold the used code.
  useEffect(() => {
    if (isPaired && scanned) history.replaceState(null, "", location.pathname);
  }, [isPaired, scanned]);
  return (
    <InLanguage language={read<Language>("language") ?? device?.language ?? browserLanguage()}>
      {device && isPaired ? <Counter device={device} queue={queued()} /> : <PairPage scanned={scanned} />}
    </InLanguage>
  );
}

receiveMovedQueue();
mount(<App />);
addEventListener("hashchange", receiveMovedQueue);
addEventListener("hashchange", announce);

keepPageCopy();
// Asks the browser not to clear the queue when it is short of room. Missing on plain HTTP.
navigator.storage?.persist().catch(console.warn);
