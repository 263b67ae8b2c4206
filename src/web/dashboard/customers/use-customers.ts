import { keepPreviousData, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { CustomerPage } from "../../../customers/profile/list.js";
import { call, withQuery } from "../parts/server.js";

/** The pages read so far, as one. */
export function useCustomers(query: Record<string, string | number>): UseInfiniteQueryResult<CustomerPage> {
  return useInfiniteQuery({
    queryKey: ["customers", query],
    queryFn: ({ pageParam: after, signal }) =>
      call<CustomerPage>("GET", withQuery("/v1/customers", { ...query, after }), undefined, { signal }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...pages[0], customers: pages.flatMap(({ customers }) => customers) }),
    placeholderData: keepPreviousData,
  });
}
