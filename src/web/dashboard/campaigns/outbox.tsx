import { useInfiniteQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { MessageView, PlannedText } from "../../../messaging/outbox.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Card } from "../parts/page.js";
import { call, useGet, withQuery } from "../parts/server.js";
import { ShowMore } from "../parts/show-more.js";
import { PlannedTexts, TextMessage } from "../parts/text-message.js";
import { OUTBOX } from "./outbox.words.js";

const PAGE = 12;

interface ExchangeProps {
  customerId: number | null;
  who: string;
  at: string;
  children: ReactNode;
}

export function Exchange({ customerId, who, at, children }: ExchangeProps): ReactNode {
  return (
    <li className="list-row">
      <div className="list-main">
        <p className="row">
          <strong>{customerId === null ? who : <Link href={`/customers/${customerId}`}>{who}</Link>}</strong>
          <small>{useFormat().dateTime(at)}</small>
        </p>
        {children}
      </div>
    </li>
  );
}

function Messages(): ReactNode {
  const t = useWords(OUTBOX);
  const query = useInfiniteQuery({
    queryKey: ["messages"],
    queryFn: ({ pageParam: after }) => call<MessageView[]>("GET", withQuery("/v1/messages", { limit: PAGE, after })),
    initialPageParam: "",
    getNextPageParam: (page) => page[PAGE - 1]?.id,
    select: ({ pages }) => pages.flat(),
  });
  return (
    <Card title={t("latest")}>
      <Loaded query={query}>
        {(messages) =>
          messages.length === 0 ? (
            <Empty icon={Inbox}>{t("noMessages")}</Empty>
          ) : (
            <ul className="list">
              {messages.map((message) => (
                <Exchange key={message.id} {...message} who={message.to}>
                  <TextMessage {...message} />
                </Exchange>
              ))}
            </ul>
          )
        }
      </Loaded>
      {query.hasNextPage && <ShowMore onClick={query.fetchNextPage} busy={query.isFetchingNextPage} />}
    </Card>
  );
}

export function Outbox({ store }: { store: StoreView }): ReactNode {
  const t = useWords(OUTBOX);
  const planned = useGet<PlannedText[]>(`/v1/messages/planned?limit=${2 * PAGE}`);
  return (
    <>
      {!store.live && <Notice>{t("previews")}</Notice>}
      <div className="columns">
        <Messages />
        <Card title={t("planned")} note={t("plannedNote")}>
          <Loaded query={planned}>
            {(texts) =>
              texts.length > 0 ? <PlannedTexts texts={texts} /> : <p className="muted">{t("nonePlanned")}</p>
            }
          </Loaded>
        </Card>
      </div>
    </>
  );
}
