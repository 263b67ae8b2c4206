import { Component, type ReactNode } from "react";
import { Loaded } from "../parts/loaded.js";

interface State {
  error: Error | null;
}

/** Mostly for a page whose code could not be fetched, as after an upgrade. Reloading mends that. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Loaded query={{ data: undefined, error, refetch: () => location.reload() }}>{() => null}</Loaded>;
  }
}
