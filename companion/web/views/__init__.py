"""What routes answer, as typed values. The page's `api.d.ts` is generated from them.

English goes under the released keys, such as `words`; the same as data goes beside it.
"""
