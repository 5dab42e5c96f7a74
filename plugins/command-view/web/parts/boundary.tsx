import { Component, type ReactNode } from "react";

/** Shows the fallback if drawing the children fails, so that one odd file cannot blank the page. */
export class Boundary extends Component<{ fallback(error: Error): ReactNode; children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  override render() {
    return this.state.error ? this.props.fallback(this.state.error) : this.props.children;
  }
}
