import { useEffect, useState } from "react";

const QUIET_MS = 200;

/** The value once its owner has stopped typing or dragging. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setSettled, QUIET_MS, value);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
