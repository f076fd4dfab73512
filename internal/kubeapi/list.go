package kubeapi

import (
	"net/http"
	"net/url"
)

const pageSize = "500"

// list pages through a collection. T declares only what is wanted, so memory holds little more than one page.
func list[T any](c *Client, action, path, selector string) ([]T, error) {
	var all []T
	query := url.Values{"limit": {pageSize}}
	if selector != "" {
		query.Set("labelSelector", selector)
	}
	for {
		var page struct {
			Metadata struct{ Continue string }
			Items    []T
		}
		err := c.do(request{action: action, method: http.MethodGet, path: path, query: query}, &page)
		if refusalOf(err).code == http.StatusGone && query.Has("continue") {
			// etcd has compacted the revision of the first page. One whole list would not fit in memory, so paging starts again.
			all = nil
			query.Del("continue")
			continue
		} else if err != nil {
			return nil, err
		}
		all = append(all, page.Items...)
		if page.Metadata.Continue == "" {
			return all, nil
		}
		query.Set("continue", page.Metadata.Continue)
	}
}
